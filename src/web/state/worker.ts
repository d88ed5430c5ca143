import { type Remote, wrap } from 'comlink';
import type { Work } from '../worker/index.js';
import { outdated } from './trouble.js';

/** The name of the worker's bundle, which lies beside the page's. */
declare const WORKER_SCRIPT: string;

/** A worker does not say why its script did not load. */
async function causeOf(url: URL, message = 'its script did not load.'): Promise<Error> {
  const isGone = await fetch(url).then(
    ({ status }) => status === 404,
    () => false,
  );
  return isGone ? outdated(WORKER_SCRIPT) : new Error(message);
}

function start(): { remote: Remote<Work>; failure: Promise<never> } {
  const url = new URL(WORKER_SCRIPT, import.meta.url);
  const worker = new Worker(url, { type: 'module' });
  const failure = new Promise<never>((_, reject) =>
    worker.addEventListener('error', ({ message }) => causeOf(url, message).then(reject)),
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
