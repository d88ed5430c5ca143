import { presetToStore } from '../engine/nearest-preset.js';
import type { JobsState } from '../formats/checkpoint.js';
import type { Tally } from '../formats/parts.js';
import type { Envelope } from '../formats/results.js';
import type { GameLog } from '../host/files/game-log.js';
import { keepBeside } from '../host/files/outputs.js';
import type { PlayerInput } from '../host/plugins/entrants.js';
import { type Batch, changed, type Entrant, isBuiltIn, type Job, seatedIn } from '../sim/batch.js';
import { batchFaultError } from '../sim/fault-message.js';
import { gamesIn } from '../sim/tally.js';
import { Dispatcher, type Finished } from './dispatcher.js';
import { runExperiment } from './experiment.js';
import type { PlanOptions, Progress } from './plan.js';
import type { Body } from './result.js';
import type { Resuming, Run } from './run.js';
import { type ByJob, Tallies, talliesIn } from './tallies.js';
import { Verifier } from './verifier.js';

interface Beginning extends Resuming {
  /** The games planned. Absent when that depends on how they go. */
  games?: number;
  /** Fits the tallies of a run of that earlier length to this one's jobs. Not needed if those only grow at the end. */
  regroup?(tallies: ByJob, length: number): ByJob;
}

/** Starts or resumes. `identity` is all that decides the result, apart from the seed and the fault policy. */
type Begin = (identity: object, beginning: Beginning) => Promise<JobRunner>;

/** Some deals of a job. `from` and `to` are theirs, and `start` is the job's first. */
export interface Part extends Job {
  number: number;
  start: number;
  /** In a tournament's log, the table's number. */
  match?: number;
}

function* withFirst<T>(first: T, rest: Iterable<T>): Generator<T> {
  yield first;
  yield* rest;
}

/** Turns jobs into tallies: from the checkpoint as far as it goes, and then by playing. */
export class JobRunner {
  readonly progress: Progress;
  private readonly dispatcher: Dispatcher;
  private readonly verifier: Verifier;

  constructor(
    readonly run: Run,
    readonly tallies: Tallies,
    private readonly log: GameLog | undefined,
    total: number | undefined,
  ) {
    const { games } = tallies;
    this.dispatcher = new Dispatcher(run.executor, run.plan.policy);
    this.verifier = new Verifier(run);
    this.progress = { games, resumed: games, total, ...(run.notes.length > 0 && { notes: run.notes }) };
    run.keep(() => ({ ...tallies.state, log: log?.mark() }));
    run.executor.onStatus = (status): void => {
      this.progress.queue = status;
      if (!this.isStopped) this.report();
    };
  }

  get isStopped(): boolean {
    return this.run.signal.aborted;
  }

  /** A whole job as a part. Jobs must come in the same order in every run, because the checkpoint knows them by that. */
  enter(job: Job): Part {
    const number = this.tallies.enter(job.to - job.from);
    const tally = this.tallies.byJob[number];
    if (tally && !job.lineup.every(isBuiltIn))
      this.run.unproven?.push({ job: { ...job, to: job.from + tally.deals }, tally });
    return changed(job, { number, start: job.from });
  }

  /** Yields each job's tally, in order. If the run is stopped, the last may cover only part of its job. */
  async *play(jobs: Iterable<Job>): AsyncGenerator<Tally> {
    const { tallies } = this;
    const parts = this.entered(jobs);
    let first = parts.next();
    for (; !first.done && tallies.isWhole(first.value.number); first = parts.next())
      yield tallies.byJob[first.value.number] as Tally;
    if (first.done) return;
    let { number } = first.value;
    for await (const _ of this.playParts(withFirst(first.value, parts))) {
      if (tallies.isWhole(number)) yield tallies.byJob[number++] as Tally;
    }
    const last = tallies.byJob[number];
    if (last && this.isStopped) yield last;
  }

  async playAll(jobs: Iterable<Job>): Promise<Tally[]> {
    const tallies: Tally[] = [];
    if (!this.isStopped) for await (const tally of this.play(jobs)) tallies.push(tally);
    return tallies;
  }

  /** Plays what the checkpoint lacks of the parts. Yields those that `isAwaited`, after each of their batches. */
  async *playParts<P extends Part>(
    parts: Iterable<P>,
    isAwaited = (_: P): boolean => true,
  ): AsyncGenerator<P> {
    const { run } = this;
    try {
      for await (const bundle of this.verifier.filter(
        this.dispatcher.play(this.unplayed(parts), run.signal),
      )) {
        for (const finished of bundle) {
          if (run.unproven) await run.prove();
          if (this.isStopped) return;
          this.count(finished);
          if (finished.outcome.fault) run.stop(await batchFaultError(finished.batch, finished.outcome.fault));
          this.report();
          if (finished === bundle.at(-1)) await run.saveIfDue();
          if (isAwaited(finished.job)) yield finished.job;
        }
      }
    } catch (error) {
      run.stop(error);
    }
  }

  report(): void {
    this.run.plan.onProgress?.({ ...this.progress });
  }

  close(isWhole: boolean): void {
    try {
      const kept = this.log?.close(isWhole);
      if (kept === undefined) return;
      this.progress.notes = [...this.run.notes, kept];
      this.report();
    } catch (error) {
      this.run.stop(error);
    }
  }

  private *entered(jobs: Iterable<Job>): Generator<Part> {
    for (const job of jobs) yield this.enter(job);
  }

  private *unplayed<P extends Part>(parts: Iterable<P>): Generator<P> {
    for (const part of parts) {
      const from = Math.max(part.from, part.start + this.tallies.dealsOf(part.number));
      if (from < part.to) yield* this.run.samples.cut(from === part.from ? part : changed(part, { from }));
    }
  }

  private count({ job, batch, outcome }: Finished<Part>): void {
    const { run } = this;
    run.witness.note(batch.lineup, batch.rules, outcome);
    if (outcome.moveTimes) run.noteMoveTimes(batch.lineup, outcome.moveTimes);
    if (this.log) this.append(this.log, job, batch, outcome.log);
    this.tallies.add(job.number, outcome.tally);
    run.samples.note(batch, outcome.tally);
    this.progress.games += gamesIn(outcome.tally);
  }

  private append(log: GameLog, { match }: Part, batch: Batch, lines: string): void {
    const { seed, rules, series } = batch;
    const heading = {
      seed,
      rules,
      ...presetToStore(rules, this.run.plan.preset),
      players: seatedIn(batch),
      series,
    };
    log.append(
      match === undefined ? lines : lines.replace(/^\{/gm, `{"match":${match},`),
      batch.from === 0 ? heading : undefined,
    );
  }
}

async function startRunner(run: Run, identity: object, beginning: Beginning): Promise<JobRunner> {
  const { policy, log, seed, checkpoint } = run.plan;
  const { length = '', regroup, games } = beginning;
  const saved = await run.resume({ ...identity, onFault: policy.onFault, log: policy.log }, beginning);
  if (!saved) await run.sampleEachAlone(identity);
  const found = saved?.state as JobsState | undefined;
  const logs = log === undefined ? undefined : { path: log, ...(await import('../host/files/game-log.js')) };
  const isAnew = logs && found?.log && logs.hasLostGames(logs.path, found.log, seed);
  const state = isAnew ? undefined : found;
  const gameLog = await logs?.GameLog.open(logs.path, state?.log);
  if (isAnew && checkpoint)
    run.notes.push(
      `The log ${log} lacks games that the checkpoint has, so all are played again. ${keepBeside(checkpoint.path).sentence}`,
    );
  const earlier = state ? talliesIn(state) : [];
  const tallies = new Tallies(
    saved && state && regroup && length ? regroup(earlier, Number(saved.identity[length])) : earlier,
  );
  const runner = new JobRunner(run, tallies, gameLog, games);
  if (!state) await run.save();
  return runner;
}

/** `runExperiment` for an experiment that only plays jobs. */
export function runJobs<B extends Body>(
  options: PlanOptions,
  inputs: readonly PlayerInput[],
  experiment: (entrants: Entrant[], seed: string, begin: Begin) => Promise<B>,
): Promise<B & Envelope> {
  return runExperiment(options, inputs, async (run, entrants) => {
    let runner: JobRunner | undefined;
    let isWhole = false;
    const begin: Begin = async (identity, beginning) => {
      runner = await startRunner(run, identity, beginning);
      runner.report();
      return runner;
    };
    try {
      const body = await experiment(entrants, run.plan.seed, begin);
      if (runner?.progress.games === 0) run.signal.throwIfAborted();
      if (run.unproven) run.signal.throwIfAborted();
      await run.prove();
      isWhole = !run.signal.aborted;
      return body;
    } catch (error) {
      // An experiment that was stopped with too few games may fail to make anything of them.
      throw run.signal.aborted ? run.signal.reason : error;
    } finally {
      runner?.close(isWhole);
    }
  });
}
