import { LRUCache } from 'lru-cache';
import type { Rules } from '../engine/rules.js';
import { sharedKernel } from '../kernel/kernel.js';
import { Loader } from '../plugins/loader.js';
import type { Shared } from '../plugins/shared.js';
import type { Batch, Entrant, Outcome, Policy } from '../sim/batch.js';
import { type Answer, type Consultation, consult } from '../sim/consult.js';
import { type Fault, setUpFault } from '../sim/fault.js';
import { playInKernel, suitsKernel } from '../sim/kernel-batch.js';
import { KernelReferee, suitsKernelReferee } from '../sim/kernel-referee.js';
import { Referee } from '../sim/referee.js';
import { Table } from '../sim/table.js';
import type { Trace } from '../sim/trace.js';
import type { Strategy } from '../strategy/contract.js';
import { type Description, descriptionOf } from '../strategy/description.js';
import type { TrainingBatch, TrainingGames } from '../train/games.js';

/** The work that involves a strategy's code. Tasks and replies are plain data. */
interface Tasks {
  play: { input: Batch; reply: Outcome };
  advise: { input: Consultation; reply: Answer };
  describe: { input: { lineup: [Entrant] }; reply: { description: Description } };
  train: { input: TrainingBatch; reply: { wins: number } };
}
export type TaskName = keyof Tasks;
export type Task<Name extends TaskName = TaskName> = {
  [N in Name]: { name: N; input: Tasks[N]['input']; policy: Policy };
}[Name];
export type Success<Name extends TaskName> = Tasks[Name]['reply'];
/** Any task may end in a fault alone. */
export type Reply<Name extends TaskName = TaskName> = Success<Name> | { fault: Fault };

/** A sweep goes through its rule sets in order, so few are in use at a time. */
const MAX_TABLES = 8;

/** Performs the tasks of one run on the current thread. */
export class TaskRunner {
  readonly loader: Loader;
  private readonly tables = new LRUCache<string, Table>({
    max: MAX_TABLES,
    memoMethod: (rules) => new Table(JSON.parse(rules)),
    dispose: (table) => table.close(),
  });
  private kernelReferee: KernelReferee | undefined;
  private training: TrainingGames | undefined;

  constructor(shared: Shared) {
    this.loader = new Loader(shared);
  }

  async perform(task: Task, trace?: Trace): Promise<Reply> {
    if (task.name === 'play' && suitsKernel(task.input)) return playInKernel(task.input);
    // If there is no room for it, that is no strategy's fault.
    if (task.policy.kernel) sharedKernel();
    // Before any plugin loads, so that it cannot keep the unwatched functions.
    const probe = task.name === 'play' && task.input.probe ? await import('../plugins/probe.js') : undefined;
    const strategies: Strategy[] = [];
    try {
      for (const [player, entrant] of task.input.lineup.entries()) {
        trace?.startLoading(player);
        try {
          strategies.push(await this.loader.load(entrant, task.policy));
        } catch (thrown) {
          return { fault: setUpFault(thrown, player) };
        }
      }
      if (!probe) return await this.performWith(strategies, task, trace);
      const reply = await this.performWith(strategies.with(0, probe.watched(strategies[0])), task, trace);
      return { ...reply, habits: probe.takeHabits() } as Reply;
    } finally {
      trace?.stop();
    }
  }

  close(): void {
    this.tables.clear();
  }

  private async performWith(strategies: Strategy[], { name, input }: Task, trace?: Trace): Promise<Reply> {
    switch (name) {
      case 'play':
        if (!suitsKernelReferee(input))
          return new Referee(input, this.table(input.rules), strategies, trace).play();
        this.kernelReferee ??= new KernelReferee();
        return this.kernelReferee.play(input, this.table(input.rules), strategies, trace);
      case 'advise':
        return consult(input, this.table(input.rules), strategies[0]);
      case 'describe':
        return { description: descriptionOf(strategies[0]) };
      case 'train':
        this.training ??= new (await import('../train/games.js')).TrainingGames(input);
        return this.training.play(input, strategies, trace);
    }
  }

  private table(rules: Rules): Table {
    return this.tables.memo(JSON.stringify(rules));
  }
}
