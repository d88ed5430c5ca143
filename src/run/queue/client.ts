import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { RunError } from '../../engine/input/errors.js';
import { type Batch, type Entrant, type Outcome, outcomeOf } from '../../sim/batch.js';
import type { Executor, QueueStatus } from '../executor.js';
import { JobStore, removeEvents, removeLeftovers } from './job-store.js';
import { clientKey, jobId, refusalsKey } from './keys.js';
import { announceClient, listWorkers, RENEW_MILLISECONDS } from './presence.js';
import { isReplyError, troubleOf } from './redis.js';
import { takeRefusals } from './refusals.js';
import { Roster } from './roster.js';
import { connectAs } from './server-check.js';
import { engineSignature } from './signature.js';
import { fits, type Rejection, toWire, type WireEntrant, type WireJob } from './wire.js';

const POLL_MILLISECONDS = 40;
const CENSUS_MILLISECONDS = 500;
/** A reply may take any time on a slow link, so only silence counts as a loss. */
const SILENCE_MILLISECONDS = 5000;
const CLEAN_UP_MILLISECONDS = 1500;
const MAX_WINDOW = 20_000;
/** Of compressed logs in Redis at a time. It holds as much again while it sends them. */
const MAX_LOG_BYTES = 3 * 2 ** 20;

interface Pending {
  batch: Batch;
  job: WireJob;
  /** Set once it is sent. Each sending has a new one, so that nothing left of the last can be in its way. */
  id?: string;
  /** By the worker's id. */
  refusals: Map<string, Rejection>;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

const dealsOf = ({ batch }: Pending): number => batch.to - batch.from;

const refusalText = ({ batch }: Pending, { player = -1, worker, refusal }: Rejection): string =>
  `${batch.lineup[player]?.spec ?? 'this job'}: the worker on ${worker} ${refusal}`;

/**
 * Sends batches to `prsi-sim worker` processes. One loop compares the batches that are wanted with the jobs
 * that Redis has, and adds what is missing, so a new batch and one that Redis has lost are the same case.
 */
export class QueueClient implements Executor {
  readonly batchMilliseconds = 200;
  /** The most that the workers have had at one time. A finished checkpoint needs no worker, and counts as 1. */
  threads = 1;
  window = 8;
  onStatus: ((status: QueueStatus) => void) | undefined;
  onRoom: (() => void) | undefined;
  private readonly id = randomUUID();
  private readonly signature = engineSignature();
  private readonly store: JobStore;
  private readonly roster = new Roster();
  private readonly pending = new Set<Pending>();
  private readonly entrants = new WeakMap<Entrant, WireEntrant>();
  private readonly warnings: Set<string>;
  private readonly renewal: NodeJS.Timeout;
  private jobs = 0;
  private logBytesPerDeal = 0;
  private censusDue = 0;
  private connectionError: unknown;
  private isPaused = false;
  private isClosed = false;

  static async connect(url: string): Promise<QueueClient> {
    // Commands fail at once while Redis is away, instead of hanging. The loop tries again.
    const { redis, warnings } = await connectAs('client', url, {
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      socketTimeout: SILENCE_MILLISECONDS,
    });
    return new QueueClient(redis, warnings);
  }

  private constructor(
    private readonly redis: Redis,
    warnings: string[],
  ) {
    this.store = new JobStore(redis);
    this.warnings = new Set(warnings);
    redis.on('error', (error) => (this.connectionError = error));
    redis.on('ready', () => (this.connectionError = undefined));
    // On a slow link, one round can outlast the client's key. The census reports any error.
    this.renewal = setInterval(() => announceClient(redis, this.id).catch(() => {}), RENEW_MILLISECONDS);
    void this.poll();
  }

  run(batch: Batch): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      const lineup = batch.lineup.map((entrant) => {
        const wired = this.entrants.get(entrant) ?? toWire(entrant);
        this.entrants.set(entrant, wired);
        return wired;
      });
      const job = { ...batch, client: this.id, signature: this.signature, lineup };
      this.pending.add({ batch, job, refusals: new Map(), resolve, reject });
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.renewal);
    const deadline = AbortSignal.timeout(CLEAN_UP_MILLISECONDS);
    await Promise.race([this.cleanUp(deadline), once(deadline, 'abort')]).catch(() => {});
    this.redis.disconnect();
  }

  /** A job that is being played cannot be removed. Its worker does that, on seeing that we have gone. */
  private async cleanUp(deadline: AbortSignal): Promise<void> {
    for (const pending of this.pending) this.finish(pending);
    // Sent together, without waiting for the round: on a slow link, Redis obeys long before it is heard.
    await Promise.all([this.redis.del(clientKey(this.id)), this.store.removeDiscarded()]);
    while (!deadline.aborted && (await this.store.removeDiscarded()) > 0) await sleep(POLL_MILLISECONDS);
    await Promise.all([this.redis.del(refusalsKey(this.id)), removeEvents(this.redis)]);
  }

  private async poll(): Promise<void> {
    while (!this.isClosed) {
      await this.reconcile();
      await sleep(POLL_MILLISECONDS);
    }
  }

  private async reconcile(): Promise<void> {
    const isCensus = performance.now() >= this.censusDue;
    const isHeard = this.onStatus !== undefined;
    const errors: unknown[] = [];
    // Each step runs though another fails: a full Redis refuses to write until results have been collected.
    const attempt = async (step: () => Promise<unknown>): Promise<unknown> =>
      this.isClosed || step().catch((error) => errors.push(error));
    if (isCensus) await attempt(() => this.takeCensus());
    await attempt(() => this.collect(isCensus));
    await attempt(() => this.store.removeDiscarded());
    if (isCensus) await attempt(() => announceClient(this.redis, this.id));
    await attempt(() => this.send());
    if (errors.some((error) => isReplyError(error) && error.message.includes('OOM')))
      await attempt(() => removeLeftovers(this.redis));
    // The first count can come before the run is listening, and must then be taken again.
    if (isCensus && isHeard) this.censusDue = performance.now() + CENSUS_MILLISECONDS;
    if (errors.length > 0) {
      this.censusDue = 0;
      this.report(troubleOf(this.redis, errors.find(isReplyError) ?? this.connectionError));
    } else if (isCensus) this.report(this.isPaused ? 'The queue has been paused in BullMQ' : undefined);
  }

  private report(trouble?: string): void {
    if (this.isClosed) return;
    const workers = trouble ? 0 : this.roster.workers.length;
    this.onStatus?.({ workers, trouble, warnings: [...this.warnings] });
  }

  private warn(line: string): void {
    if (this.warnings.has(line)) return;
    this.warnings.add(line);
    // The run may be over before the next census.
    this.report();
  }

  private async takeCensus(): Promise<void> {
    const { redis, roster } = this;
    const [workers, isPaused] = await Promise.all([
      listWorkers(redis),
      this.store.isPaused(),
      removeEvents(redis),
    ]);
    this.isPaused = isPaused;
    roster.update(workers);
    this.threads = Math.max(this.threads, roster.threads);
    this.window = Math.min(MAX_WINDOW, 8 + 4 * roster.threads);
    this.onRoom?.();
    for (const { host, trouble } of workers)
      if (trouble) this.warnings.add(`The worker on ${host} is held up. ${trouble}.`);
    for (const pending of this.pending) {
      const verdict = roster.verdictOn(pending.refusals);
      if (verdict) this.giveUp(pending, verdict);
    }
  }

  private async collect(inLists: boolean): Promise<void> {
    const sent = new Map([...this.pending].flatMap((one) => (one.id ? [[one.id, one] as const] : [])));
    if (sent.size === 0) return;
    const states = await this.store.statesOf([...sent.keys()], { inLists });
    for (const { job, workerId, rejection } of await takeRefusals(this.redis, this.id)) {
      const pending = sent.get(job);
      if (pending) this.noteRefusal(pending, workerId, rejection);
    }
    await Promise.all(
      [...sent].map(async ([id, pending], at) => {
        if (states[at] === 'lost') this.withdraw(pending);
        if (states[at] === 'finished') await this.settle(id, pending);
      }),
    );
  }

  private noteRefusal(pending: Pending, workerId: string, rejection: Rejection): void {
    pending.refusals.set(workerId, rejection);
    // Only a fresh list of the workers may end the run.
    if (this.roster.verdictOn(pending.refusals)) this.censusDue = 0;
    else this.warn(`Other workers must play ${refusalText(pending, rejection)}`);
  }

  /** A batch leaves `pending` as it is settled, so however often it was played, it counts once. */
  private async settle(id: string, pending: Pending): Promise<void> {
    const answer = await this.store.answerTo(id);
    if (pending.id !== id) return;
    this.withdraw(pending);
    if (!answer) return;
    const { reply, failure, logBytes } = answer;
    if (failure) return this.fail(pending, `a batch failed on every worker that tried it: ${failure}`);
    if (reply?.signature !== this.signature || !fits(pending.batch, reply.outcome)) {
      const sender = reply ? `the worker on ${reply.worker.host}` : 'a worker';
      return this.fail(
        pending,
        `${sender} returned a tally that does not fit its batch, so the run cannot be trusted.`,
      );
    }
    this.logBytesPerDeal = logBytes / dealsOf(pending);
    this.finish(pending);
    pending.resolve({ ...reply.outcome, worker: reply.worker });
  }

  /** Takes the batch's job out of Redis. If the batch is still wanted, it is sent again. */
  private withdraw(pending: Pending): void {
    if (pending.id) this.store.discard(pending.id);
    pending.id = undefined;
  }

  private finish(pending: Pending): void {
    this.withdraw(pending);
    this.pending.delete(pending);
  }

  /** A strategy that starts on no worker is at fault itself, as it would be in a local run. */
  private giveUp(pending: Pending, rejection: Rejection): void {
    const { fault, worker } = rejection;
    if (fault && fault.player < pending.batch.lineup.length) {
      this.finish(pending);
      const what = `${fault.what} (the worker on ${worker})`;
      pending.resolve(outcomeOf(pending.batch, { fault: { ...fault, what } }));
    } else this.fail(pending, `cannot run ${refusalText(pending, rejection)}`);
  }

  private fail(pending: Pending, message: string): void {
    this.finish(pending);
    pending.reject(new RunError(message));
  }

  /** The oldest batches go first, as far as there is room for their logs. */
  private async send(): Promise<void> {
    const all = [...this.pending];
    let deals = all.reduce((sum, pending) => sum + (pending.id ? dealsOf(pending) : 0), 0);
    const jobs = new Map<string, WireJob>();
    for (const pending of all.filter(({ id }) => !id)) {
      if (deals > 0 && (deals + dealsOf(pending)) * this.logBytesPerDeal > MAX_LOG_BYTES) break;
      deals += dealsOf(pending);
      pending.id = jobId(this.id, this.jobs++);
      jobs.set(pending.id, pending.job);
    }
    // Workers drop the jobs of a client whose key Redis has lost.
    if (jobs.size > 0) await Promise.all([announceClient(this.redis, this.id), this.store.add(jobs)]);
  }
}
