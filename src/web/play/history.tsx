import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useWording } from '../words/wording.js';

/** As many of the last lines as fit whole. */
function showLatest(box: HTMLElement): void {
  const lines = [...box.children] as HTMLElement[];
  const last = lines[lines.length - 1];
  const earliest = last.offsetTop + last.offsetHeight - box.clientHeight - 1;
  box.scrollTo(0, (lines.find(({ offsetTop }) => offsetTop >= earliest) ?? last).offsetTop);
}

/** The game in words. A screen reader speaks each new line. */
export function History({ lines }: { lines: string[] }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(([{ target }]) => showLatest(target as HTMLElement));
    showLatest(box.current as HTMLElement);
    watcher.observe(box.current as HTMLElement);
    return () => watcher.disconnect();
  }, [lines.length]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it.
    <div class="history" role="log" aria-label={useWording().words.history} tabIndex={0} ref={box}>
      {lines.map((line, at) => (
        <p key={at}>{line}</p>
      ))}
    </div>
  );
}
