import { type Remote, wrap } from 'comlink';
import type { Work } from '../worker/index.js';

/** The name of the worker's bundle, which lies beside the page's. */
declare const WORKER_SCRIPT: string;

function start(): { remote: Remote<Work>; failure: Promise<never> } {
  const worker = new Worker(new URL(WORKER_SCRIPT, import.meta.url), { type: 'module' });
  const failure = new Promise<never>((_, reject) =>
    worker.addEventListener('error', ({ message }) =>
      reject(new Error(message ?? 'its script did not load.')),
    ),
  );
  // The next call starts another.
  failure.catch(() => {
    worker.terminate();
    running = undefined;
  });
  return { remote: wrap<Work>(worker), failure };
}

let running: ReturnType<typeof start> | undefined = start();

/** Has the web worker do something, so that the page never waits. */
export function inWorker<T>(call: (work: Remote<Work>) => Promise<T>): Promise<T> {
  running ??= start();
  return Promise.race([call(running.remote), running.failure]);
}
