import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import * as v from 'valibot';
import { RunError } from '../../input/errors.js';
import type { Batch, Entrant, Outcome } from '../../sim/batch.js';
import type { Executor, QueueStatus } from '../executor.js';
import { connect, presenceKey, QUEUE_NAME, threadsOf } from './redis.js';
import { engineSignature } from './signature.js';
import { fits, toWire, type WireEntrant, type WireJob, wireReply } from './wire.js';

const POLL_MILLISECONDS = 40;
const CENSUS_MILLISECONDS = 500;
/** After this long without a sign of life, workers drop a client's batches. */
const PRESENCE_SECONDS = 30;
const CLEAN_UP_MILLISECONDS = 1500;
const MAX_WINDOW = 20_000;

interface Pending {
  batch: Batch;
  job: WireJob;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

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
  private readonly id = randomUUID();
  private readonly signature = engineSignature();
  private readonly redis: Redis;
  private readonly queue: Queue;
  private readonly pending = new Map<string, Pending>();
  /** Jobs that are no longer wanted, until Redis has removed them. */
  private readonly spent = new Set<string>();
  private readonly entrants = new WeakMap<Entrant, WireEntrant>();
  private readonly polling: Promise<void>;
  private jobs = 0;
  private censusDue = 0;
  private isClosed = false;

  static async connect(url: string): Promise<QueueClient> {
    // Commands fail at once while Redis is away, instead of hanging. The loop tries again.
    return new QueueClient(
      await connect(url, { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: 5000 }),
    );
  }

  private constructor(redis: Redis) {
    this.redis = redis;
    this.queue = new Queue(QUEUE_NAME, {
      connection: redis,
      skipVersionCheck: true,
      streams: { events: { maxLen: 100 } },
      // The ages clear up after a client that was killed.
      defaultJobOptions: { attempts: 3, removeOnComplete: { age: 600 }, removeOnFail: { age: 600 } },
    });
    this.queue.on('error', () => {});
    this.polling = this.poll();
  }

  run(batch: Batch): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      const { rules, seed, from, to, series, measure, onFault, moveTimeout, log, kernel } = batch;
      const lineup = batch.lineup.map((entrant) => {
        const wired = this.entrants.get(entrant) ?? toWire(entrant);
        this.entrants.set(entrant, wired);
        return wired;
      });
      const job = {
        client: this.id,
        signature: this.signature,
        rules,
        lineup,
        seed,
        from,
        to,
        series,
        measure,
        onFault,
        moveTimeout,
        log,
        kernel,
      };
      this.pending.set(`batch-${this.id}-${this.jobs++}`, { batch, job, resolve, reject });
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const deadline = new AbortController();
    await Promise.race([
      this.cleanUp(deadline.signal),
      sleep(CLEAN_UP_MILLISECONDS, undefined, { signal: deadline.signal }),
    ]).catch(() => {});
    deadline.abort();
    this.redis.disconnect();
  }

  /** A job that is being played cannot be removed. Its worker does that, on seeing that we have gone. */
  private async cleanUp(deadline: AbortSignal): Promise<void> {
    await this.polling;
    for (const id of this.pending.keys()) this.spent.add(id);
    await this.redis.del(presenceKey(this.id));
    while (!deadline.aborted && (await this.removeSpent()) > 0) await sleep(POLL_MILLISECONDS);
  }

  private async poll(): Promise<void> {
    while (!this.isClosed) {
      try {
        await this.reconcile();
      } catch (error) {
        this.censusDue = 0;
        const trouble =
          this.redis.status === 'ready'
            ? `Redis says: ${(error as Error).message}`
            : 'Redis is not answering';
        this.onStatus?.({ workers: 0, trouble });
      }
      await sleep(POLL_MILLISECONDS);
    }
  }

  private async reconcile(): Promise<void> {
    await this.redis.set(presenceKey(this.id), '', 'EX', PRESENCE_SECONDS);
    if (performance.now() >= this.censusDue) await this.takeCensus();
    // Events are trimmed, so they could be missed. A job's own record cannot.
    const ids = [...this.pending.keys()];
    const states = await Promise.all(
      ids.map((id) => this.redis.hmget(this.queue.toKey(id), 'name', 'finishedOn')),
    );
    await Promise.all(ids.filter((_, at) => states[at][1] !== null).map((id) => this.collect(id)));
    // Lets the dispatcher replace the batches that were just collected, so that they go out in this round.
    await sleep(0);
    const known = new Set(ids.filter((_, at) => states[at][0] !== null));
    const missing = [...this.pending].filter(([id]) => !known.has(id));
    if (missing.length > 0)
      await this.queue.addBulk(
        missing.map(([jobId, { job }]) => ({ name: 'batch', data: job, opts: { jobId } })),
      );
    await this.removeSpent();
  }

  private async takeCensus(): Promise<void> {
    // Redis lists the connections to all its databases.
    const workers = (await this.queue.getWorkers()).filter(({ db }) => Number(db) === this.redis.options.db);
    const threads = workers.reduce((sum, worker) => sum + threadsOf(worker.rawname ?? worker.name), 0);
    this.threads = Math.max(this.threads, threads);
    this.window = Math.min(MAX_WINDOW, 8 + 4 * threads);
    // The first count can come before the run is listening, and must then be taken again.
    if (this.onStatus) this.censusDue = performance.now() + CENSUS_MILLISECONDS;
    this.onStatus?.({ workers: workers.length });
  }

  /** A batch leaves `pending` as it is settled, so however often it was played, it counts once. */
  private async collect(id: string): Promise<void> {
    const job = await this.queue.getJob(id);
    const pending = this.pending.get(id);
    if (!job?.finishedOn || !pending) return;
    const reply = v.is(wireReply, job.returnvalue) ? job.returnvalue : undefined;
    if (reply && 'isDropped' in reply) return void (await this.queue.remove(id));
    this.pending.delete(id);
    this.spent.add(id);
    const fail = (message: string): void => pending.reject(new RunError(message));
    if (job.returnvalue === null && job.failedReason)
      return fail(`a batch failed on every worker that tried it: ${job.failedReason}`);
    if (reply && 'refusal' in reply) {
      const subject = pending.batch.lineup[reply.player ?? -1]?.spec ?? 'this job';
      return fail(`cannot run ${subject}: the worker on ${reply.worker} ${reply.refusal}`);
    }
    if (reply?.signature === this.signature && fits(pending.batch, reply.outcome))
      return pending.resolve(reply.outcome);
    fail('a worker returned a tally that does not fit its batch, so the run cannot be trusted.');
  }

  /** Returns how many are left. */
  private async removeSpent(): Promise<number> {
    await Promise.all(
      [...this.spent].map(async (id) => (await this.queue.remove(id)) === 1 && this.spent.delete(id)),
    );
    return this.spent.size;
  }
}
