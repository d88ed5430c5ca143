import { setFlagsFromString } from 'node:v8';
import { workerData } from 'node:worker_threads';
import { Misbehaviour } from '../../sim/fault.js';
import { Trail } from '../../sim/trail.js';
import { Host, type Task, type Wiring } from '../host.js';
import { divertOutput } from '../output-cap.js';

// A turn is dozens of tiny functions, and V8's default budget stops inlining them about half way.
setFlagsFromString('--min-inlining-frequency=0.02');
setFlagsFromString('--max-inlined-bytecode-size-cumulative=20000');
setFlagsFromString('--max-inlined-bytecode-size-absolute=30000');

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
