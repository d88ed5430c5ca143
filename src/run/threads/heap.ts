import { Session } from 'node:inspector/promises';
import { getHeapStatistics } from 'node:v8';
import type { Outcome } from '../../sim/batch.js';

const MILLISECONDS = 500;

/** The inspector is the one way to collect garbage that needs no flag. */
async function bytesInUse(): Promise<number> {
  const session = new Session();
  session.connect();
  // Its answer does not keep the thread alive.
  const timer = setInterval(() => {}, 1000);
  await session.post('HeapProfiler.collectGarbage').finally(() => clearInterval(timer));
  await new Promise(setImmediate);
  session.disconnect();
  return getHeapStatistics().used_heap_size;
}

/** The bytes that each deal leaves in use, after the first. */
export async function weigh(play: (from: number, to: number) => Outcome): Promise<{ bytes: number }> {
  play(0, 1);
  const before = await bytesInUse();
  let deals = 1;
  for (const started = performance.now(); performance.now() - started < MILLISECONDS; deals *= 2)
    play(deals, 2 * deals);
  return { bytes: ((await bytesInUse()) - before) / deals };
}
