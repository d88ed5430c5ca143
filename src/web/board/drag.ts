import type { ComponentProps } from 'preact';
import { useRef } from 'preact/hooks';
import { noteDrop } from './flights.js';

/** A finger that moves less has tapped. */
const TAP_PIXELS = 10;

/** Gives a card's button the handlers with which `onPlay` follows a tap, or a drag up and out of the hand. */
export function useDrag(): (onPlay: () => void) => ComponentProps<'button'> {
  const start = useRef<PointerEvent>(undefined);
  const wasDragged = useRef(false);
  const cardIn = ({ currentTarget }: Event): HTMLElement =>
    (currentTarget as Element).firstElementChild as HTMLElement;
  function letGo(event: PointerEvent): void {
    start.current = undefined;
    cardIn(event).classList.remove('dragged');
  }
  return (onPlay) => ({
    onPointerDown(event): void {
      start.current = event.button === 0 ? event : undefined;
      wasDragged.current = false;
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event): void {
      if (start.current?.pointerId !== event.pointerId) return;
      const [x, y] = [event.clientX - start.current.clientX, event.clientY - start.current.clientY];
      wasDragged.current ||= Math.hypot(x, y) > TAP_PIXELS;
      if (!wasDragged.current) return;
      cardIn(event).classList.add('dragged');
      cardIn(event).style.setProperty('--drag', `${x}px ${y}px`);
    },
    onPointerUp(event): void {
      const card = cardIn(event);
      const lifted = (start.current?.clientY ?? 0) - event.clientY;
      const isPlayed = wasDragged.current && lifted > card.offsetWidth;
      if (isPlayed && event.currentTarget.matches('[aria-disabled=false]')) noteDrop(card);
      letGo(event);
      if (isPlayed) onPlay();
    },
    onPointerCancel: letGo,
    onClick({ detail }): void {
      // A key press has no count of clicks.
      if (detail === 0 || !wasDragged.current) onPlay();
    },
  });
}
