import { workerData } from 'node:worker_threads';
import { bridgesGone } from '../../plugins/exec/connection.js';
import { Trace } from '../../sim/trace.js';
import { type Reply, type Task, TaskRunner } from '../tasks.js';

const runner = new TaskRunner(workerData);

export default function perform({
  task,
  memory,
}: {
  task: Task;
  memory?: SharedArrayBuffer;
}): Promise<Reply> {
  return runner.perform(task, memory && new Trace(memory)).finally(bridgesGone);
}
