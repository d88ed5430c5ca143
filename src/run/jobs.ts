import { GameLog } from '../files/game-log.js';
import type { JobsState } from '../formats/checkpoint.js';
import type { Tally } from '../formats/parts.js';
import type { Envelope } from '../formats/results.js';
import type { PlayerInput } from '../plugins/entrants.js';
import type { Entrant, Job } from '../sim/batch.js';
import { batchFaultError } from '../sim/fault-message.js';
import { addTallies, emptyTally, gamesIn } from '../sim/tally.js';
import { Dispatcher } from './dispatcher.js';
import { runExperiment } from './experiment.js';
import type { Progress, RunOptions } from './plan.js';
import type { Run } from './run.js';

/**
 * Starts or resumes. `identity` is all that decides the result, apart from the seed and the fault policy.
 * `games` are those planned, and are absent when that depends on how they go.
 */
type Begin = (identity: object, games?: number) => Promise<JobRunner>;

/** Turns jobs into tallies: from the checkpoint as far as it goes, and then by playing. */
export class JobRunner {
  readonly progress: Progress;
  private readonly dispatcher: Dispatcher;
  private readonly state: JobsState;
  private readonly log: GameLog | undefined;
  private jobsAnswered = 0;

  constructor(
    readonly run: Run,
    identity: object,
    total: number | undefined,
  ) {
    const { policy, log } = run.plan;
    const whole = { ...identity, onFault: policy.onFault, log: policy.log };
    this.state = run.resume<JobsState>(whole) ?? { done: [] };
    this.log = log === undefined ? undefined : new GameLog(log, this.state.log);
    this.dispatcher = new Dispatcher(run.executor, policy);
    const { done, begun } = this.state;
    const resumed = done.reduce((sum, tally) => sum + gamesIn(tally), begun ? gamesIn(begun) : 0);
    this.progress = { games: resumed, resumed, total };
    run.keep(() => ({ ...this.state, log: this.log?.mark }));
    run.executor.onStatus = (status): void => {
      this.progress.queue = status;
      if (!this.isStopped) this.report();
    };
  }

  get isStopped(): boolean {
    return this.run.signal.aborted;
  }

  /** Yields each job's tally, in order. If the run is stopped, the last may cover only part of its job. */
  async *play(jobs: Iterable<Job>): AsyncGenerator<Tally> {
    const rest = jobs[Symbol.iterator]();
    const { run, state } = this;
    while (this.jobsAnswered < state.done.length) {
      if (rest.next().done) return;
      yield state.done[this.jobsAnswered++];
    }
    try {
      for await (const { batch, outcome, endsJob } of this.dispatcher.play(
        this.remainder(rest),
        run.signal,
      )) {
        const { seed, rules, lineup, series } = batch;
        this.log?.append(outcome.log, { seed, rules, players: lineup, series });
        const tally = addTallies(state.begun ?? emptyTally(lineup.length), outcome.tally);
        const isWhole = endsJob && !outcome.fault;
        state.begun = isWhole ? undefined : tally;
        if (isWhole && run.plan.checkpoint) this.jobsAnswered = state.done.push(tally);
        this.progress.games += gamesIn(outcome.tally);
        this.report();
        if (outcome.fault) throw batchFaultError(batch, outcome.fault);
        await run.saveIfDue();
        if (isWhole) yield tally;
      }
    } catch (error) {
      run.stop(error);
    }
    if (this.isStopped && state.begun?.deals) yield state.begun;
  }

  async playAll(jobs: Iterable<Job>): Promise<Tally[]> {
    const tallies: Tally[] = [];
    if (!this.isStopped) for await (const tally of this.play(jobs)) tallies.push(tally);
    return tallies;
  }

  report(): void {
    this.run.plan.onProgress?.({ ...this.progress });
  }

  close(): void {
    this.log?.close();
  }

  /** The jobs, less the deals of the first that the checkpoint has. */
  private *remainder(jobs: Iterator<Job>): Generator<Job> {
    let skipped = this.state.begun?.deals ?? 0;
    for (let next = jobs.next(); !next.done; next = jobs.next(), skipped = 0) {
      yield { ...next.value, from: next.value.from + skipped };
    }
  }
}

/** `runExperiment` for an experiment that only plays jobs. */
export function runJobs<Body extends { kind: string }>(
  options: RunOptions & { log?: string },
  inputs: readonly PlayerInput[],
  experiment: (entrants: Entrant[], seed: string, begin: Begin) => Promise<Body>,
): Promise<Body & Envelope> {
  return runExperiment(options, inputs, async (run, entrants) => {
    let runner: JobRunner | undefined;
    const begin: Begin = async (identity, games) => {
      runner = new JobRunner(run, identity, games);
      await run.save();
      runner.report();
      return runner;
    };
    try {
      const body = await experiment(entrants, run.plan.seed, begin);
      if (runner?.progress.games === 0) run.signal.throwIfAborted();
      return body;
    } catch (error) {
      // An experiment that was stopped with too few games may fail to make anything of them.
      throw run.signal.aborted ? run.signal.reason : error;
    } finally {
      runner?.close();
    }
  });
}
