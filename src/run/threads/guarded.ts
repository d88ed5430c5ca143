// A worker thread's tasks that may run a user's code.
import { workerData } from 'node:worker_threads';
import { bridgesGone } from '../../host/external/connection.js';
import { Trace } from '../../sim/trace.js';
import { type Reply, type Task, TaskRunner } from '../tasks.js';

class Marker {
  constructor(readonly done: () => void) {}
}

/**
 * This thread's event loop stands still from task to task, so it would never hear of a plugin's rejected promise.
 * Node reports those in order, so waiting for one of our own brings them out, and runs no timer.
 */
const settle = (): Promise<void> => new Promise((done) => void Promise.reject(new Marker(done)));

const runner = new TaskRunner(workerData, settle);
process.on('unhandledRejection', (reason) =>
  reason instanceof Marker ? reason.done() : runner.loader.noteRejection(reason),
);

export function perform(task: Task, memory?: SharedArrayBuffer): Promise<Reply> {
  return runner.perform(task, memory && new Trace(memory)).finally(bridgesGone);
}
