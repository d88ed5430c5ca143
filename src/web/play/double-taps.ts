import { useRef } from 'preact/hooks';

const MILLISECONDS = 300;
const PIXELS = 24;

/** A handler that drops the second of two quick taps, which would hit whatever took the place of the first one's target. */
export function useDoubleTapGuard(): (event: MouseEvent) => void {
  const last = useRef<MouseEvent>(undefined);
  return (event) => {
    const first = last.current;
    // A key press has no count of clicks.
    if (event.detail === 0) return;
    const isSecond =
      first !== undefined &&
      event.timeStamp - first.timeStamp < MILLISECONDS &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < PIXELS;
    if (isSecond) event.stopPropagation();
    else last.current = event;
  };
}
