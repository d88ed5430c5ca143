import { once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, WaitingError } from 'bullmq';
import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import { messageOf } from '../../engine/input/errors.js';
import { NO_SIMD } from '../../kernel/compiled.js';
import type { Outcome } from '../../sim/batch.js';
import type { Fault } from '../../sim/fault.js';
import type { ThreadPool } from '../threads/pool.js';
import { batchOf, rejection, rejectionLine } from './admission.js';
import type { AllowList } from './allow-list.js';
import { storeLog } from './job-store.js';
import { clientKey } from './keys.js';
import { isReplyError } from './redis.js';
import { leaveToOthers } from './refusals.js';
import { headingOf, type Rejection, type WireJob, type WireReply } from './wire.js';
import type { WorkerNews } from './worker-news.js';

interface Setting {
  worker: { id: string; host: string };
  signature: string;
  allowList: AllowList;
  pool: ThreadPool;
  /** Whether the kernel has passed the self-test. */
  kernel: boolean;
  redis: Redis;
  /** A second connection. On the first, a log on a slow link would hold up the renewal of locks. */
  uploads: Redis;
  /** Jobs that are not finished when it fires go back to the queue. */
  handBack: AbortSignal;
  news: WorkerNews;
}

export const REST_MILLISECONDS = 250;
const MAX_REFUSALS_IN_A_ROW = 200;
const OTHER_DATA = 'has a data file that differs on a worker';

const MAX_FAILURES_KEPT = 20_000;

/** A strategy that cannot start may only lack something on this machine, such as its interpreter. */
const mayBeOfMachine = ({ isInSetUp, moment, what }: Fault): boolean =>
  (isInSetUp === true && !moment) || what.includes(NO_SIMD);

/** What a worker does with one job: it plays it, drops it, or leaves it to others. */
export class JobProcessor {
  /** The jobs that were left to others since the last rest or game. */
  private readonly refused = new Set<string>();
  /** By the job's id, so that a batch that has failed here is not played again each time that it comes round. */
  private readonly failures = new LRUCache<string, Rejection>({ max: MAX_FAILURES_KEPT });
  private rest: Promise<void> | undefined;

  constructor(private readonly setting: Setting) {
    setMaxListeners(0, setting.handBack);
  }

  readonly process = async (job: Job): Promise<WireReply> => {
    const { handBack, news, worker } = this.setting;
    const done = new AbortController();
    const handedBack = once(handBack, 'abort', { signal: done.signal }).then(() => undefined);
    try {
      const reply = await Promise.race([this.answer(job), handedBack]).finally(() => done.abort());
      if (reply) return reply;
      await job.moveToWait(job.token);
    } catch (error) {
      if (error instanceof WaitingError) throw error;
      if (!isReplyError(error)) throw new Error(`${messageOf(error)} (on ${worker.host})`);
      // The batch is not at fault, so it keeps its attempts. If it cannot go back now, its lock runs out.
      news.onError(error);
      await job.moveToWait(job.token).catch(() => {});
      await sleep(REST_MILLISECONDS);
    }
    throw new WaitingError();
  };

  private async answer(job: Job): Promise<WireReply> {
    const { redis, uploads, signature, worker, news } = this.setting;
    const client = headingOf(job.data)?.client;
    const isWanted = async (): Promise<boolean> => (await redis.get(clientKey(`${client}`))) !== null;
    const drop = (): WireReply => {
      job.opts.removeOnComplete = true;
      return { isDropped: true };
    };
    // A job with no name is an id whose record Redis has lost.
    if (!job.name || !client || !(await isWanted())) return drop();
    const id = `${job.id}`;
    const outcome = this.failures.get(id) ?? (await this.play(job));
    if ('refusal' in outcome) {
      news.onRefusal(rejectionLine(job.data, outcome));
      await leaveToOthers(redis, job, client, { job: id, workerId: worker.id, rejection: outcome });
      await this.restIfAllAreRefused(id);
      throw new WaitingError();
    }
    this.refused.clear();
    if (outcome.log) await storeLog(uploads, job, outcome.log);
    return (await isWanted()) ? { signature, outcome: { ...outcome, log: '' }, worker } : drop();
  }

  private async play({ id, data }: Job): Promise<Outcome | Rejection> {
    const { signature, allowList, pool, kernel } = this.setting;
    const failed = (failure: Rejection): Rejection => {
      this.failures.set(`${id}`, failure);
      return failure;
    };
    try {
      const batch = batchOf(data, signature, allowList);
      if ('refusal' in batch) return batch;
      // Games stay on the pool: a blocked event loop would lose the job's lock.
      const run = (): Promise<Outcome> => pool.run({ ...batch, kernel: kernel && batch.kernel });
      // A thread that has died is replaced, so a second try may succeed.
      // Paths stay on this machine. The allow list has checked their files.
      const { reads: _, ...outcome } = await run().catch(run);
      for (const [player, { hash }] of batch.lineup.entries())
        if (hash !== (data as WireJob).lineup[player].hash)
          outcome.caveats = [...(outcome.caveats ?? []), { player, text: OTHER_DATA, isOfRules: false }];
      const { fault } = outcome;
      if (!fault || !mayBeOfMachine(fault)) return outcome;
      return failed({ ...rejection(`cannot start it: ${fault.what}`, fault.player), fault });
    } catch (error) {
      return failed(rejection(`failed to play it: ${messageOf(error)}`));
    }
  }

  /** Meeting a job again means that the queue has nothing else. */
  private async restIfAllAreRefused(id: string): Promise<void> {
    if (this.refused.has(id) || this.refused.size >= MAX_REFUSALS_IN_A_ROW) {
      this.refused.clear();
      this.rest = sleep(REST_MILLISECONDS);
    } else this.refused.add(id);
    await this.rest;
  }
}
