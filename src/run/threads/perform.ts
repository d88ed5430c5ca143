import { workerData } from 'node:worker_threads';
import { Misbehaviour } from '../../sim/fault.js';
import { Trail } from '../../sim/trail.js';
import { Host, type Task, type Wiring } from '../host.js';
import { divertOutput } from '../output-cap.js';
import './inlining.js';

const wiring: Wiring = workerData;
const host = new Host(wiring);

divertOutput(wiring.outputCounter);
// Throwing keeps the thread, and shows the plugin's line.
process.exit = (code): never => {
  throw new Misbehaviour('exit', `called process.exit(${code ?? ''})`);
};

export default function perform({
  task,
  memory,
}: {
  task: Task;
  memory?: SharedArrayBuffer;
}): Promise<unknown> {
  return host.perform(task, memory && new Trail(memory));
}
