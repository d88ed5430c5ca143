// Cards move. One with a `data-key` comes from where it last was, or else from the `data-anchor` in its `data-from`.
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const MILLISECONDS = 320;
/** Between cards that are drawn together. */
const STAGGER = 45;
const MOST_STAGGERED = 8;

interface Spot {
  x: number;
  y: number;
  width: number;
}

/** Where a dragged card was let go. */
let dropped: [key: string | undefined, box: DOMRect] | undefined;

export function noteDrop(card: HTMLElement): void {
  dropped = [card.dataset.key, card.getBoundingClientRect()];
}

/** `step` changes whenever cards may have moved. */
export function useFlights(step: unknown): RefObject<HTMLElement | null> {
  const root = useRef<HTMLElement>(null);
  const earlier = useRef(new Map<string | undefined, Spot>());
  useLayoutEffect(() => {
    const board = root.current;
    if (!board || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const cards = [...board.querySelectorAll<HTMLElement>('[data-key]')];
    for (const card of cards) for (const flight of card.getAnimations()) flight.cancel();
    const frame = board.getBoundingClientRect();
    const spotIn = ({ x, y, width, height }: DOMRect): Spot => ({
      x: x - frame.x + width / 2,
      y: y - frame.y + height / 2,
      width,
    });
    const spotOf = (element: Element): Spot => spotIn(element.getBoundingClientRect());
    if (dropped) earlier.current.set(dropped[0], spotIn(dropped[1]));
    dropped = undefined;
    const anchored = [...board.querySelectorAll<HTMLElement>('[data-anchor]')];
    const anchors = new Map(anchored.map((anchor) => [anchor.dataset.anchor, spotOf(anchor)]));
    const spots = new Map(cards.map((card) => [card.dataset.key, spotOf(card)]));
    let arrivals = 0;
    for (const card of cards) {
      const to = spots.get(card.dataset.key) as Spot;
      const known = earlier.current.get(card.dataset.key);
      const from = known ?? anchors.get(card.dataset.from);
      if (!from || Math.hypot(from.x - to.x, from.y - to.y) < 1) continue;
      const start = { translate: `${from.x - to.x}px ${from.y - to.y}px`, scale: from.width / to.width };
      const delay = known ? 0 : STAGGER * Math.min(arrivals++, MOST_STAGGERED);
      card.animate([start, { translate: '0 0', scale: 1 }], {
        duration: MILLISECONDS,
        delay,
        easing: 'ease-out',
        fill: 'backwards',
      });
    }
    earlier.current = spots;
  }, [step]);
  return root;
}
