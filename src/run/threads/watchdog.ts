import type { Trail } from '../../sim/trail.js';

/** Loading may compile TypeScript or read tables, so a tight move limit does not apply to it. */
export const MIN_LOAD_SECONDS = 10;

/** Calls `onStall` with the limit while a trail stands still beyond it. Returns a function that stops watching. */
export function watch(trail: Trail, moveSeconds: number, onStall: (seconds: number) => void): () => void {
  const tick = Math.min(250, moveSeconds * 250);
  let signature = '';
  // Ticks are counted, not clock time, so that a suspended laptop is no timeout.
  let stillTicks = 0;
  const timer = setInterval(() => {
    stillTicks = !trail.isIdle && trail.signature === signature ? stillTicks + 1 : 0;
    signature = trail.signature;
    const limit = trail.loading === undefined ? moveSeconds : Math.max(moveSeconds, MIN_LOAD_SECONDS);
    if (stillTicks * tick >= limit * 1000) onStall(limit);
  }, tick);
  return () => clearInterval(timer);
}
