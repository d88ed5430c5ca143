import { Piscina } from 'piscina';
import { messageOf, RunError } from '../../engine/input/errors.js';
import { RULE_SETTINGS } from '../../engine/rules.js';
import { Children } from '../../host/external/children.js';
import type { Batch, Entrant, Outcome } from '../../sim/batch.js';
import type { Fault } from '../../sim/fault.js';
import { isBaseline } from '../../sim/kernel-batch.js';
import { lineupOf } from '../../sim/seating.js';
import { Table } from '../../sim/table.js';
import { Trace } from '../../sim/trace.js';
import { playForfeiting } from '../forfeits.js';
import { isOfBatch, type Reply, type Task, type TaskName, taskFor } from '../tasks.js';
import { type Alone, chargedTo, failsAlone, leakiest } from './leaks.js';
import { watch } from './watchdog.js';

const HEAP_MEGABYTES = 1024;

/** Whose move, or whose loading, the trace ends in. */
function culprit(task: Task, trace: Trace): Pick<Fault, 'player' | 'moment' | 'trainingGame' | 'isInSetUp'> {
  if (task.name === 'train' && !trace.isLoading && !trace.isIdle)
    return { player: trace.player, trainingGame: trace.moment(1).game };
  if (!isOfBatch(task) || trace.isLoading || trace.isIdle || trace.isAsking)
    return { player: trace.player, isInSetUp: trace.isLoading && task.name !== 'advise' };
  const { rules, seed } = task.input;
  const moment = trace.moment(rules.players);
  const { seat } = new Table(rules).setUp(seed, moment);
  return { player: lineupOf(rules.players, moment.game, moment.round)[seat], moment };
}

function turnsTraced(task: Task): number {
  if (isOfBatch(task)) return task.input.rules.maxTurns;
  return task.name === 'step' || task.name === 'bundle' ? 0 : RULE_SETTINGS.maxTurns.max;
}

function deathOf(error: unknown): Pick<Fault, 'kind' | 'what'> {
  return (error as NodeJS.ErrnoException)?.code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? { kind: 'memory', what: `ran out of memory (by default a thread's heap is ${HEAP_MEGABYTES} MB)` }
    : { kind: 'exit', what: `took its thread down: ${messageOf(error)}` };
}

/** Plays on worker threads, and turns a thread that hangs or dies into a fault. */
export class ThreadPool {
  private readonly children = new Children();
  private readonly pool: Piscina;
  /** By file, those that the threads may have loaded. */
  private readonly plugins = new Map<string, Entrant>();
  private leaker: Promise<Entrant> | undefined;
  private readonly trials = new Set<ThreadPool>();
  private isClosed = false;

  constructor(readonly threads: number) {
    this.pool = new Piscina({
      filename: new URL('./entry.cjs', import.meta.url).href,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: Number.POSITIVE_INFINITY,
      stricterFIFO: true,
      recordTiming: false,
      workerData: this.children.shared,
      // The caller's flags, such as --input-type, are not all valid in a thread.
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES, maxYoungGenerationSizeMb: 6 },
    });
    // A thread that fails between tasks has lost no work, and the next task gets a new one.
    this.pool.on(
      'error',
      (error) => this.isClosed || console.error(`A strategy failed between games: ${messageOf(error)}`),
    );
  }

  run(batch: Batch): Promise<Outcome> {
    return playForfeiting(batch, (input) => this.play(input));
  }

  async runBundle(batches: Batch[]): Promise<Outcome[]> {
    const policy = { ...batches[0], moveTimeout: 0 };
    const reply = await this.perform({ name: 'bundle', input: { lineup: [], batches }, policy });
    if ('outcomes' in reply) return reply.outcomes;
    throw new RunError(`a worker thread failed: it ${reply.fault.what}`);
  }

  /** If the thread is lost, the reply has only its `fault`. */
  async perform<Name extends TaskName>(named: Task<Name>): Promise<Reply<Name>> {
    const task = named as Task;
    if (this.isClosed) throw new RunError('the run is over.');
    for (const entrant of task.input.lineup) if (entrant.file) this.plugins.set(entrant.file, entrant);
    const memory = Trace.allocate(turnsTraced(task));
    const trace = new Trace(memory);
    const killer = new AbortController();
    let timeout: Fault | undefined;
    const onStall = (seconds: number): void => {
      const blamed = culprit(task, trace);
      const entrant = task.input.lineup[blamed.player];
      // An external bot is timed by the thread that waits for it. Only the machine can hold up a baseline.
      if (!trace.isLoading && (entrant.command || isBaseline(entrant))) return;
      timeout = { ...blamed, kind: 'timeout', what: `took longer than ${seconds} s` };
      killer.abort();
    };
    const unwatch = task.policy.moveTimeout > 0 ? watch(trace, task.policy.moveTimeout, onStall) : undefined;
    try {
      return await this.pool.run({ task, memory: unwatch && memory }, { signal: killer.signal });
    } catch (error) {
      if (timeout) return { fault: timeout };
      const death = deathOf(error);
      const mayBeLeak = death.kind === 'memory' && this.plugins.size > 0;
      if (this.isClosed || (trace.isIdle && !mayBeLeak))
        throw new RunError(`a worker thread failed: ${messageOf(error)}`);
      return { fault: { ...death, ...culprit(task, trace) } };
    } finally {
      unwatch?.();
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([
      this.children.close(() => this.pool.destroy()),
      ...[...this.trials].map((pool) => pool.close()),
    ]);
  }

  private async play(batch: Batch): Promise<Reply<'play'>> {
    const reply = await this.perform(taskFor(batch));
    const { fault } = reply;
    const plugins = [...this.plugins.values()];
    if (fault?.kind !== 'memory' || 'tally' in reply || plugins.length === 0) return reply;
    if (plugins.length === 1) return { fault: chargedTo(plugins[0], batch, fault) };
    if (!this.leaker && (await failsAlone(batch, fault, this.alone))) return reply;
    this.leaker ??= leakiest(plugins, batch, this.alone);
    return { fault: chargedTo(await this.leaker, batch, fault) };
  }

  private readonly alone: Alone = (task) => {
    if (this.isClosed) throw new RunError('the run is over.');
    const pool = new ThreadPool(1);
    this.trials.add(pool);
    return pool.perform(task).finally(() => this.trials.delete(pool) && pool.close());
  };
}
