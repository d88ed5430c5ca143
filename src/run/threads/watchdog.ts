import type { Trace } from '../../sim/trace.js';

/** Loading may compile TypeScript or read tables, so a tight move limit does not apply to it. */
const MIN_LOAD_SECONDS = 10;

/** Calls `onStall` with the limit while a trace stands still beyond it. Returns a function that stops watching. */
export function watch(trace: Trace, moveSeconds: number, onStall: (seconds: number) => void): () => void {
  const tick = Math.min(250, moveSeconds * 250);
  let signature = '';
  // Ticks are counted, not clock time, so that a suspended laptop is no timeout.
  let stillTicks = 0;
  const timer = setInterval(() => {
    stillTicks = !trace.isIdle && trace.signature === signature ? stillTicks + 1 : 0;
    signature = trace.signature;
    const limit = trace.isLoading ? Math.max(moveSeconds, MIN_LOAD_SECONDS) : moveSeconds;
    if (stillTicks * tick >= limit * 1000) onStall(limit);
  }, tick);
  return () => clearInterval(timer);
}
