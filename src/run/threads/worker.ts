import { playInKernel, suitsKernel } from '../../sim/kernel-batch.js';
import type { Reply, Task } from '../tasks.js';

type Order = { task: Task; memory?: SharedArrayBuffer };

let guarded: typeof import('./guarded.js') | undefined;

/** Loading is most of a thread's start, so one that only runs the kernel loads nothing else. */
export default async function perform({ task, memory }: Order): Promise<Reply> {
  if (task.name === 'bundle') return { outcomes: task.input.batches.map(playInKernel) };
  if (task.name === 'play' && suitsKernel(task.input)) return playInKernel(task.input);
  guarded ??= await import('./guarded.js');
  return guarded.perform(task, memory);
}
