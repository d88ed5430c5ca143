// Work with strategies' code on this machine.

import { Interrupted } from '../engine/input/errors.js';
import { checkApart, type FileUse, neededBy } from '../host/files/uses.js';
import {
  entrantOf,
  filesOf,
  findEntrant,
  isOutsideName,
  outsideEntrant,
  toldApart,
} from '../host/plugins/entrants.js';
import type { Entrant, Kept } from '../sim/batch.js';
import { faultError } from '../sim/fault-message.js';
import type { LocalExecutor } from './executor.js';
import type { RunPlan } from './plan.js';
import type { Reply, Task } from './tasks.js';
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

type Performer = Pick<LocalExecutor, 'perform'>;

export async function findPlugin(
  { policy, signal }: RunPlan,
  local: Performer,
  file: string,
  kept?: Kept,
): Promise<Entrant> {
  const perform = <Name extends 'describe' | 'create'>(name: Name, plugin: Entrant): Promise<Reply<Name>> =>
    interruptibly(local.perform({ name, input: { lineup: [plugin] }, policy } as Task<Name>), signal);
  const unknown = entrantOf({ name: file, description: '', options: {} }, { file, kept });
  const described = await perform('describe', unknown);
  if ('fault' in described) throw faultError(kept?.label ?? file, described.fault);
  const source = { file, kept, scans: unknown.scans };
  const mayOpenMore = Object.values(source.scans ?? {}).some(({ opensFiles }) => opensFiles);
  // A fault here is left to the run, under whose rules and options there may be none.
  const created = mayOpenMore ? await perform('create', entrantOf(described.description, source)) : undefined;
  const reads = Object.entries({ ...described.reads, ...created?.reads });
  const opened = reads.flatMap(([path, digest]) => (digest === null ? [] : path));
  return entrantOf(described.description, { ...source, opened });
}

export const usesOf = (entrants: Entrant[]): FileUse[] =>
  entrants.flatMap((entrant) => neededBy(entrant.label, filesOf(entrant)));

/** The entrants that a plan names. One after another, so that the first mistake is the one reported. */
export async function findEntrants(plan: RunPlan, local: Performer): Promise<Entrant[]> {
  const plugins = new Map<string, Entrant>();
  const pluginIn = async (file: string, kept?: Kept): Promise<Entrant> => {
    const plugin = plugins.get(file) ?? (await findPlugin(plan, local, file, kept));
    plugins.set(file, plugin);
    return plugin;
  };
  const found: Entrant[] = [];
  for (const input of plan.inputs)
    found.push(
      plan.outside && isOutsideName(input) ? outsideEntrant(input) : await findEntrant(input, pluginIn),
    );
  const entrants = toldApart(found);
  checkApart([...plan.files, ...usesOf(entrants)]);
  return entrants;
}
