import { workerData } from 'node:worker_threads';
import { divertOutput } from '../../plugins/output-cap.js';
import { FaultError } from '../../sim/fault.js';
import { Trace } from '../../sim/trace.js';
import { Host, type Shared, type Task } from '../host.js';
import './inlining.js';

const shared: Shared = workerData;
const host = new Host(shared);

divertOutput(shared.outputCounter);
// Throwing keeps the thread, and shows the plugin's line.
process.exit = (code): never => {
  throw new FaultError('exit', `called process.exit(${code ?? ''})`);
};

export default function perform({
  task,
  memory,
}: {
  task: Task;
  memory?: SharedArrayBuffer;
}): Promise<unknown> {
  return host.perform(task, memory && new Trace(memory));
}
