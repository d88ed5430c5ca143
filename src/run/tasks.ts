import { setImmediate } from 'node:timers/promises';
import { type Rules, resolveRules } from '../engine/rules.js';
import { ScriptedTalon } from '../engine/scripted-talon.js';
import type { RatedMove } from '../formats/review.js';
import type { Shared } from '../host/external/children.js';
import { type Disturbance, disturbanceOf, type Trial } from '../host/plugins/disturbance.js';
import { Loader } from '../host/plugins/loader.js';
import type { Separated } from '../host/plugins/separated.js';
import type { Watched } from '../host/plugins/watched.js';
import { hasKernel, sharedKernel } from '../kernel/kernel.js';
import type { Environment, EnvironmentReply, EnvironmentRequest } from '../learn/environment/environment.js';
import type { TrainingBatch, TrainingGames, TrainingReply } from '../learn/train/games.js';
import type { Batch, Entrant, Observed, Outcome, Policy } from '../sim/batch.js';
import { type Answer, type Consultation, consult } from '../sim/consult.js';
import { type Fault, type Moment, setUpFault } from '../sim/fault.js';
import { playInKernel, suitsKernel, suitsKernelReferee } from '../sim/kernel-batch.js';
import { KernelReferee } from '../sim/kernel-referee.js';
import { Timekeeper } from '../sim/move-clock.js';
import { Referee } from '../sim/referee.js';
import type { ReviewBatch } from '../sim/review/batch.js';
import type { GameToRate } from '../sim/review/one-game.js';
import { playScript } from '../sim/script.js';
import { keptTables, Table } from '../sim/table.js';
import { Trace } from '../sim/trace.js';
import type { Strategy } from '../strategy/contract.js';
import { type Description, descriptionOf } from '../strategy/description.js';

/** The work that involves a strategy's code. Tasks and replies are plain data. */
interface Tasks {
  play: { input: Batch; reply: Outcome };
  /** Batches that suit the kernel. */
  bundle: { input: { lineup: []; batches: Batch[] }; reply: { outcomes: Outcome[] } };
  review: { input: ReviewBatch; reply: Outcome };
  advise: { input: { lineup: [Entrant] } & Consultation; reply: Answer };
  rate: { input: { lineup: [Entrant] } & GameToRate; reply: { moves: RatedMove[] } };
  describe: { input: { lineup: [Entrant] }; reply: { description: Description } };
  /** Makes a player and drops it, to see which files that opens. */
  create: { input: { lineup: [Entrant] }; reply: object };
  /** Makes a player under these rules. An external bot is also greeted. */
  start: { input: { lineup: [Entrant]; rules: Rules }; reply: object };
  /** Tries whether the players of one copy of a plugin disturb each other. */
  disturb: { input: Trial & { lineup: [Entrant] }; reply: { disturbance: Disturbance } };
  /** Plays, and gives the bytes that stay in use for it. */
  weigh: { input: Batch; reply: { bytes: number } };
  train: { input: TrainingBatch; reply: TrainingReply };
  step: { input: EnvironmentRequest; reply: EnvironmentReply };
  /** Plays, and gives the first player's moves as rows. */
  record: { input: Batch; reply: Outcome & { rows: Int32Array } };
}
export type TaskName = keyof Tasks;
export type Task<Name extends TaskName = TaskName> = {
  [N in Name]: { name: N; input: Tasks[N]['input']; policy: Policy };
}[Name];
export type Success<Name extends TaskName> = Tasks[Name]['reply'];
/** Any task may end in a fault alone. */
export type Reply<Name extends TaskName = TaskName> = Observed & (Success<Name> | { fault: Fault });

type StrategyTask = Task<Exclude<TaskName, 'bundle'>>;
type BatchTask = Task<'play' | 'review' | 'record'>;

export const taskFor = (batch: Batch): Task<'play' | 'review'> =>
  batch.review
    ? { name: 'review', input: batch as ReviewBatch, policy: batch }
    : { name: 'play', input: batch, policy: batch };

export const isOfBatch = (task: Task): task is BatchTask => ['play', 'review', 'record'].includes(task.name);

const rulesOf = ({ input }: Task): Rules | undefined =>
  'rules' in input && typeof input.rules === 'object' ? input.rules : undefined;

/** Those that may be in a game while that one of the lineup is. */
function playingBeside({ name, input }: Task, player: number): Entrant[] {
  if (name === 'train')
    return typeof input.rules === 'object' && input.rules.players === 2 ? [] : [input.lineup[player]];
  return input.lineup.slice(0, name === 'step' && input.slots > 1 ? undefined : player);
}

const isBefore = (fault: Fault | undefined, other: Fault): boolean =>
  fault !== undefined && (fault.moment?.game ?? -1) < (other.moment?.game ?? Number.POSITIVE_INFINITY);

/** Another thread would be sent all the memory that the reports lie in. */
const detached = (reply: Reply<'step'>): Reply<'step'> =>
  'fault' in reply ? reply : { ...reply, reports: reply.reports?.slice() };

/** Performs the tasks of one run on the current thread. */
export class TaskRunner {
  readonly loader: Loader;
  private readonly tables = keptTables((rules) => new Table(rules));
  private readonly scriptedTables = keptTables((rules) => new Table(rules, new ScriptedTalon()));
  private readonly timekeeper = new Timekeeper();
  private kernelReferee: KernelReferee | undefined;
  private training: TrainingGames | undefined;
  private environment: Environment | undefined;

  constructor(shared: Shared, settle?: () => Promise<void>) {
    this.loader = new Loader(shared, settle);
  }

  async perform(task: Task, trace?: Trace): Promise<Reply> {
    if (task.name === 'play' && suitsKernel(task.input)) return playInKernel(task.input);
    if (task.name === 'play' && task.input.script) return playScript(task.input, task.input.script);
    if (task.name === 'bundle') return { outcomes: task.input.batches.map(playInKernel) };
    // If there is no room for it, that is no strategy's fault.
    if (task.policy.kernel && hasKernel()) sharedKernel();
    const { lineup } = task.input;
    const rules = rulesOf(task);
    this.loader.locate = (): Moment | undefined =>
      isOfBatch(task) && !trace?.isAsking ? trace?.moment(task.input.rules.players) : undefined;
    this.loader.onStep = (): void => trace?.goOn();
    const reply = await this.loadAndPerform(task, trace).finally(() => trace?.stop());
    // A worker thread runs no timers between tasks, so `check` gives them their turn.
    if (task.name === 'play' && task.input.probe) await setImmediate();
    const { fault, ...observed } = await this.loader.observe(lineup, rules, task.policy);
    const earlier = 'fault' in reply ? reply.fault : undefined;
    if (!fault || isBefore(earlier, fault)) return { ...reply, ...observed };
    if (fault.culprit !== undefined) return { ...reply, ...observed, fault };
    // A promise was rejected in one of the games, and only a trace can tell which.
    if (!isOfBatch(task) || trace) return { ...observed, fault };
    const again = await this.perform(task, new Trace(Trace.allocate(task.input.rules.maxTurns)));
    return { ...observed, fault: ('fault' in again && again.fault) || fault };
  }

  close(): void {
    this.tables.clear();
    this.scriptedTables.clear();
    this.environment?.close();
    this.loader.close();
  }

  private async loadAndPerform(task: StrategyTask, trace?: Trace): Promise<Reply> {
    const { guard } = this.loader;
    // Before any plugin loads, so that it cannot keep the unwatched functions.
    const probe =
      task.name === 'play' && task.input.probe ? await import('../host/plugins/probe.js') : undefined;
    const strategies: Strategy[] = [];
    for (const [player, entrant] of task.input.lineup.entries()) {
      trace?.startLoading(player);
      try {
        strategies.push(await this.loader.load(entrant, task.policy, playingBeside(task, player)));
      } catch (thrown) {
        return { fault: setUpFault(thrown, player) };
      }
    }
    if (probe) strategies[0] = probe.watched(strategies[0]);
    const reply = await guard.run(() => this.performWith(strategies, task, trace));
    return probe ? ({ ...reply, habits: probe.takeHabits() } as Reply) : reply;
  }

  private async performWith(
    strategies: Strategy[],
    { name, input, policy }: StrategyTask,
    trace?: Trace,
  ): Promise<Reply> {
    switch (name) {
      case 'play':
        return this.timekeeper.play(input, (clock) => {
          const table = this.table(input.rules);
          if (!suitsKernelReferee(input)) return new Referee(input, table, strategies, trace).play(clock);
          this.kernelReferee ??= new KernelReferee();
          return this.kernelReferee.play(input, table, strategies, trace, clock);
        });
      case 'review': {
        const { reviewBatch } = await import('../sim/review/batch.js');
        return reviewBatch(input, { toPlay: this.table, toJudge: this.scriptedTable }, strategies, trace);
      }
      case 'advise':
        return consult(input, this.scriptedTable(input.rules), strategies[0], trace);
      case 'rate': {
        const { rateGame } = await import('../sim/review/one-game.js');
        return rateGame(input, this.scriptedTable(input.rules), strategies[0], trace);
      }
      case 'describe':
        return { description: descriptionOf(strategies[0]) };
      case 'create':
        return { fault: new Table(resolveRules()).seatAll(strategies, input.lineup, trace) };
      case 'start':
        return { fault: this.table(input.rules).tryOut(strategies[0], input.lineup[0], trace) };
      case 'disturb': {
        const { source } = (strategies[0] as Watched).strategy as Separated;
        return { disturbance: disturbanceOf(source.strategy, input, this.loader.onStep) };
      }
      case 'weigh':
        return (await import('./threads/heap.js')).weigh((from, to) =>
          new Referee({ ...input, from, to }, this.table(input.rules), strategies, trace).play(),
        );
      case 'train':
        this.training ??= new (await import('../learn/train/games.js')).TrainingGames(input);
        return this.training.play(input, strategies, trace);
      case 'step':
        this.environment ??= new (await import('../learn/environment/environment.js')).Environment(
          input,
          strategies,
          policy.kernel,
        );
        return detached(this.environment.perform(input, trace));
      case 'record': {
        const { recordBatch } = await import('../learn/environment/recording.js');
        const tables = { toPlay: this.table(input.rules), toRate: this.scriptedTable(input.rules) };
        return recordBatch(input, tables, strategies, trace);
      }
    }
  }

  private readonly table = (rules: Rules): Table => this.tables.memo(JSON.stringify(rules));

  private readonly scriptedTable = (rules: Rules): Table => this.scriptedTables.memo(JSON.stringify(rules));
}
