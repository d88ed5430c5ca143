// Work with strategies' code on this machine.
import { resolve } from 'node:path';
import { InputError, Interrupted } from '../input/errors.js';
import { filesOf, findEntrant } from '../plugins/entrants.js';
import type { Entrant } from '../sim/batch.js';
import { faultError } from '../sim/fault-message.js';
import type { Description } from '../strategy/description.js';
import type { LocalExecutor } from './executor.js';
import type { RunPlan } from './plan.js';
import type { Success, Task } from './tasks.js';
import { GradualPool } from './threads/gradual.js';

/** Lends `work` the threads of a plan, or the calling thread. */
export async function withLocal<T>(plan: RunPlan, work: (local: LocalExecutor) => Promise<T>): Promise<T> {
  const local = plan.inProcess
    ? new (await import('./in-process.js')).InProcess()
    : new GradualPool(plan.threads, !plan.isThreadsGiven);
  return work(local).finally(() => local.close());
}

/** Settles like `work`, or rejects as soon as the signal fires. */
export function interruptibly<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((done, reject) => {
    const interrupt = (): void => reject(new Interrupted());
    if (signal?.aborted) interrupt();
    signal?.addEventListener('abort', interrupt);
    work.then(done, reject).finally(() => signal?.removeEventListener('abort', interrupt));
  });
}

/** Performs a task, unless the run is stopped first, and throws at a fault. */
export async function perform<Name extends 'describe' | 'train'>(
  { policy, signal }: RunPlan,
  local: LocalExecutor,
  name: Name,
  input: Task<Name>['input'],
): Promise<Success<Name>> {
  const reply = await interruptibly(local.perform({ name, input, policy } as Task<Name>), signal);
  if ('fault' in reply) throw faultError(input.lineup[reply.fault.player].label, reply.fault);
  return reply;
}

/** The entrants that a plan names. One after another, so that the first mistake is the one reported. */
export async function findEntrants(plan: RunPlan, local: LocalExecutor): Promise<Entrant[]> {
  const { inputs, log } = plan;
  const describe = async (file: string): Promise<Description> => {
    const plugin = { strategy: file, options: {}, label: file, spec: file, file, settings: {} };
    return (await perform(plan, local, 'describe', { lineup: [plugin] })).description;
  };
  const entrants: Entrant[] = [];
  for (const input of inputs) {
    const entrant = await findEntrant(input, describe);
    if (log !== undefined && filesOf(entrant).some((file) => resolve(file) === resolve(log)))
      throw new InputError(`the log would overwrite ${log}, which ${entrant.strategy} needs.`);
    entrants.push(entrant);
  }
  return entrants;
}
