import { resolve } from 'node:path';
import { Checkpoint } from '../files/checkpoint.js';
import { Interrupted, RunError } from '../files/errors.js';
import { checkWritable } from '../files/files.js';
import { GameLog, type LogMark } from '../files/game-log.js';
import { InputError } from '../input/errors.js';
import { type Entry, enter, filesOf, isObjectInput, type PlayerInput } from '../plugins/entrants.js';
import type { Job, Policy } from '../sim/batch.js';
import { addTallies, emptyTally, gamesIn, type Tally } from '../sim/tally.js';
import { Dispatcher } from './dispatcher.js';
import type { Executor, LocalExecutor } from './executor.js';
import { faultError, setUpError } from './fault-message.js';
import { type Progress, type RunOptions, readPolicy, readSeed, readThreads } from './run-options.js';

export const RESULT_FORMAT = 1;

/** What every kind of result has. */
export interface Envelope {
  format: number;
  seed: string;
  /** The run was cut short, and this is the result of its games so far. */
  partial?: true;
  /** Present when a fault loses the game instead of stopping the run. */
  onFault?: 'forfeit';
  timing: { seconds: number; threads: number };
}

/**
 * An experiment is a pure function of the tallies that it is given, in order. So those tallies are all
 * that a checkpoint needs: the experiment runs again, and its first jobs are answered from the file.
 */
interface State {
  done: Tally[];
  /** The first deals of the next job. */
  begun?: Tally;
  log?: LogMark;
  seconds: number;
}

type SessionOptions = RunOptions & { log?: string };

/** One run of one experiment: its seed, its warm pool, its checkpoint and its log. */
export class Session {
  readonly seed: string;
  readonly policy: Policy;
  readonly local: LocalExecutor;
  private readonly options: SessionOptions;
  private readonly executor: Executor;
  private readonly dispatcher: Dispatcher;
  private readonly checkpoint: Checkpoint<State> | undefined;
  private readonly stopper = new AbortController();
  private readonly started: number;
  private state: State = { done: [], seconds: 0 };
  private log: GameLog | undefined;
  private jobsAnswered = 0;
  private isBegun = false;
  private readonly progress: Progress = { games: 0, resumed: 0 };

  /** Runs `experiment`. If it is cut short, throws an error that carries what the experiment made of its games. */
  static async run<Body extends { kind: string }>(
    options: SessionOptions,
    players: readonly PlayerInput[],
    experiment: (session: Session) => Promise<Body>,
  ): Promise<Body & Envelope> {
    const session = await Session.open(options, players);
    try {
      const body = await experiment(session);
      await session.save().catch((error) => session.stop(error));
      const { aborted, reason } = session.stopper.signal;
      if (!aborted) return session.wrap(body);
      if (reason instanceof RunError && session.progress.games > 0) reason.partial = session.wrap(body);
      throw reason;
    } catch (error) {
      throw session.isStopped ? session.stopper.signal.reason : error;
    } finally {
      await session.close();
    }
  }

  /** For work that needs strategies loaded, but is no experiment. The caller closes it. */
  static async open(options: SessionOptions, players: readonly PlayerInput[]): Promise<Session> {
    const started = performance.now();
    if (options.signal?.aborted) throw new Interrupted();
    const threads = readThreads(options.threads);
    const isInProcess = options.inProcess || players.some(isObjectInput);
    if (isInProcess && options.threads !== undefined && threads > 1) {
      throw new InputError(
        `in-process play, which a strategy object implies, has one thread, not ${threads}.`,
      );
    }
    const { log, queue, checkpoint: path } = options;
    if (isInProcess && queue !== undefined)
      throw new InputError('in-process play, which a strategy object implies, cannot use a queue.');
    if (log !== undefined) checkWritable('the log', log);
    if (log && path && resolve(log) === resolve(path))
      throw new InputError('the log and the checkpoint need a file each.');
    const checkpoint = path === undefined ? undefined : new Checkpoint<State>(path);
    const seed = readSeed(options.seed ?? checkpoint?.seed);
    const policy = readPolicy(options, log !== undefined);
    const remote =
      queue === undefined ? undefined : await (await import('./queue/client.js')).QueueClient.connect(queue);
    // With a queue, the local pool only reads plugins' declarations, and starts no thread unless it must.
    const local = isInProcess
      ? new (await import('./in-process.js')).InProcess()
      : new (await import('./threads/pool.js')).ThreadPool(threads, options.threads === undefined && !remote);
    return new Session(options, { seed, policy, checkpoint, local, executor: remote ?? local, started });
  }

  private constructor(
    options: SessionOptions,
    parts: Pick<Session, 'seed' | 'policy' | 'local'> & {
      executor: Executor;
      checkpoint?: Checkpoint<State>;
      started: number;
    },
  ) {
    this.options = options;
    this.seed = parts.seed;
    this.policy = parts.policy;
    this.local = parts.local;
    this.executor = parts.executor;
    this.checkpoint = parts.checkpoint;
    this.started = parts.started;
    this.dispatcher = new Dispatcher(this.executor, this.policy);
    this.executor.onStatus = (status): void => {
      this.progress.queue = status;
      if (this.isBegun && !this.isStopped) this.report();
    };
    options.signal?.addEventListener('abort', this.interrupt);
    if (options.signal?.aborted) this.interrupt();
  }

  /** The run has been cut short. The experiment should wind up with what it has. */
  get isStopped(): boolean {
    return this.stopper.signal.aborted;
  }

  /** Settles like `work`, or rejects as soon as the run is stopped. */
  unlessStopped<T>(work: Promise<T>): Promise<T> {
    const { signal } = this.stopper;
    return new Promise((resolve, reject) => {
      const onStop = (): void => reject(signal.reason);
      if (signal.aborted) onStop();
      signal.addEventListener('abort', onStop);
      work.then(resolve, reject).finally(() => signal.removeEventListener('abort', onStop));
    });
  }

  async enter(input: PlayerInput): Promise<Entry> {
    const entry = await enter(input, async (file) => {
      const task = this.local.perform({ name: 'describe', input: file }, this.policy.moveTimeout);
      const { description, fault } = await this.unlessStopped(task);
      if (description) return description;
      throw fault && setUpError(file, fault);
    });
    const { log } = this.options;
    if (log !== undefined && filesOf(entry.entrant).some((file) => resolve(file) === resolve(log)))
      throw new InputError(`the log would overwrite ${log}, which ${entry.entrant.strategy} needs.`);
    return entry;
  }

  /** Starts or resumes. `identity` is all that decides the result, apart from the seed and the fault policy. */
  async begin(identity: object, totalGames?: number): Promise<void> {
    const { onFault, log } = this.policy;
    this.state =
      this.checkpoint?.resume({ ...identity, seed: this.seed, onFault, log } as { seed: string }) ??
      this.state;
    if (this.options.log !== undefined) this.log = new GameLog(this.options.log, this.state.log);
    const { done, begun } = this.state;
    this.progress.games = done.reduce((sum, tally) => sum + gamesIn(tally), begun ? gamesIn(begun) : 0);
    this.progress.resumed = this.progress.games;
    this.progress.total = totalGames;
    this.isBegun = true;
    await this.save();
    this.report();
  }

  /** Yields each job's tally, in order. If the run is stopped, the last may cover only part of its job. */
  async *play(jobs: Iterable<Job>): AsyncGenerator<Tally> {
    const rest = jobs[Symbol.iterator]();
    const { state } = this;
    while (this.jobsAnswered < state.done.length) {
      if (rest.next().done) return;
      yield state.done[this.jobsAnswered++];
    }
    try {
      for await (const { batch, outcome, endsJob } of this.dispatcher.play(
        this.remainder(rest),
        this.stopper.signal,
      )) {
        const { seed, rules, lineup, series } = batch;
        this.log?.append(outcome.log, { seed, rules, players: lineup, series });
        const tally = addTallies(state.begun ?? emptyTally(lineup.length), outcome.tally);
        const isWhole = endsJob && !outcome.fault;
        state.begun = isWhole ? undefined : tally;
        if (isWhole && this.checkpoint) this.jobsAnswered = state.done.push(tally);
        this.progress.games += gamesIn(outcome.tally);
        this.report();
        if (outcome.fault) throw faultError(batch, outcome.fault);
        if (this.checkpoint?.isDue) await this.save().catch((error) => this.stop(error));
        if (isWhole) yield tally;
      }
    } catch (error) {
      this.stop(error);
    }
    if (this.isStopped && state.begun?.deals) yield state.begun;
  }

  async playAll(jobs: Iterable<Job>): Promise<Tally[]> {
    const tallies: Tally[] = [];
    if (!this.isStopped) for await (const tally of this.play(jobs)) tallies.push(tally);
    return tallies;
  }

  /** Adds the fields that every result has. */
  wrap<Body extends { kind: string }>({ kind, ...body }: Body, isPartial = this.isStopped): Body & Envelope {
    return {
      format: RESULT_FORMAT,
      kind,
      seed: this.seed,
      ...(isPartial && { partial: true }),
      ...(this.policy.onFault === 'forfeit' && { onFault: 'forfeit' }),
      ...body,
      timing: { seconds: Number(this.seconds.toFixed(3)), threads: this.executor.threads },
    } as Body & Envelope;
  }

  async close(): Promise<void> {
    this.options.signal?.removeEventListener('abort', this.interrupt);
    this.log?.close();
    await Promise.all([...new Set([this.executor, this.local])].map((executor) => executor.close()));
  }

  private get seconds(): number {
    return this.state.seconds + (performance.now() - this.started) / 1000;
  }

  /** The jobs, less the deals of the first that the checkpoint has. */
  private *remainder(jobs: Iterator<Job>): Generator<Job> {
    let skipped = this.state.begun?.deals ?? 0;
    for (let next = jobs.next(); !next.done; next = jobs.next(), skipped = 0) {
      yield { ...next.value, from: next.value.from + skipped };
    }
  }

  private async save(): Promise<void> {
    if (this.isBegun)
      await this.checkpoint?.save({ ...this.state, log: this.log?.mark, seconds: this.seconds });
  }

  private report(): void {
    this.options.onProgress?.({ ...this.progress });
  }

  private stop(reason: unknown): void {
    this.stopper.abort(reason);
  }

  private readonly interrupt = (): void => this.stop(new Interrupted());
}
