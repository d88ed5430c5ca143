import { Piscina } from 'piscina';
import { RULE_SETTINGS } from '../../engine/rules.js';
import { messageOf, RunError } from '../../input/errors.js';
import { Children } from '../../plugins/exec/children.js';
import { createOutputCounter } from '../../plugins/output-cap.js';
import type { Shared } from '../../plugins/shared.js';
import { type Batch, type Outcome, outcomeOf } from '../../sim/batch.js';
import type { Fault, Forfeit } from '../../sim/fault.js';
import { lineupOf } from '../../sim/seating.js';
import { Table } from '../../sim/table.js';
import { Trace } from '../../sim/trace.js';
import type { LocalExecutor } from '../executor.js';
import type { Reply, Task, TaskName } from '../tasks.js';
import { watch } from './watchdog.js';

const HEAP_MEGABYTES = 1024;

/** Whose move, or whose loading, the trace ends in. */
function culprit(task: Task, trace: Trace): Pick<Fault, 'player' | 'moment' | 'isInSetUp'> {
  if (task.name !== 'play' || trace.isLoading)
    return { player: trace.player, isInSetUp: trace.isLoading && task.name !== 'advise' };
  const { rules, seed } = task.input;
  const moment = trace.moment(rules.players);
  const { seat } = new Table(rules).setUp(seed, moment);
  return { player: lineupOf(rules.players, moment.game, moment.round)[seat], moment };
}

function deathOf(error: unknown): Pick<Fault, 'kind' | 'what'> {
  return (error as NodeJS.ErrnoException)?.code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? { kind: 'memory', what: `ran out of memory (by default a thread's heap is ${HEAP_MEGABYTES} MB)` }
    : { kind: 'exit', what: `took its thread down: ${messageOf(error)}` };
}

/** Plays on worker threads, and turns a thread that hangs or dies into a fault. */
export class ThreadPool implements LocalExecutor {
  readonly threads: number;
  readonly batchMilliseconds = 50;
  private readonly children = new Children();
  private readonly pool: Piscina;
  private isClosed = false;

  constructor(threads: number) {
    this.threads = threads;
    const shared: Shared = { outputCounter: createOutputCounter(), childChannel: this.children.channelName };
    this.pool = new Piscina({
      filename: new URL('./worker.js', import.meta.url).href,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: Number.POSITIVE_INFINITY,
      stricterFIFO: true,
      recordTiming: false,
      workerData: shared,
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

  get window(): number {
    return 2 * this.threads;
  }

  async run(batch: Batch): Promise<Outcome> {
    const started = performance.now();
    const forfeits: Forfeit[] = [];
    for (;;) {
      const input = forfeits.length > 0 ? { ...batch, forfeits } : batch;
      const outcome = outcomeOf(batch, await this.perform({ name: 'play', input, policy: batch }));
      const { fault } = outcome;
      if (!fault?.moment || batch.onFault === 'stop') {
        return forfeits.length > 0 ? { ...outcome, milliseconds: performance.now() - started } : outcome;
      }
      // The batch went down with its thread. Play it again, this time without asking for that move.
      const { game, round, moves } = fault.moment;
      forfeits.push({ game, round, turn: moves.length, kind: fault.kind });
    }
  }

  /** If the thread is lost, the reply has only its `fault`. */
  async perform<Name extends TaskName>(named: Task<Name>): Promise<Reply<Name>> {
    const task = named as Task;
    if (this.isClosed) throw new RunError('the run is over.');
    const memory = Trace.allocate(
      task.name === 'play' ? task.input.rules.maxTurns : RULE_SETTINGS.maxTurns.max,
    );
    const trace = new Trace(memory);
    const killer = new AbortController();
    let timeout: Fault | undefined;
    const onStall = (seconds: number): void => {
      const blamed = culprit(task, trace);
      // An external bot is timed by the thread that waits for it.
      if (!trace.isLoading && task.input.lineup[blamed.player].command) return;
      timeout = { ...blamed, kind: 'timeout', what: `took longer than ${seconds} s` };
      killer.abort();
    };
    const unwatch = task.policy.moveTimeout > 0 ? watch(trace, task.policy.moveTimeout, onStall) : undefined;
    try {
      return await this.pool.run({ task, memory: unwatch && memory }, { signal: killer.signal });
    } catch (error) {
      if (timeout) return { fault: timeout };
      if (this.isClosed || trace.isIdle) throw new RunError(`a worker thread failed: ${messageOf(error)}`);
      return { fault: { ...deathOf(error), ...culprit(task, trace) } };
    } finally {
      unwatch?.();
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.children.close(() => this.pool.destroy());
  }
}
