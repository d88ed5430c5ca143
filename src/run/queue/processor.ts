import { once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, WaitingError } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Executor } from '../executor.js';
import { batchOf, rejectionLine } from './admission.js';
import type { AllowList } from './allow-list.js';
import { clientKey } from './keys.js';
import { READS_REFUSALS } from './presence.js';
import { isReplyError } from './redis.js';
import { leaveToOthers } from './refusals.js';
import { storeLog } from './stored-log.js';
import { headingOf, type WireJob, type WireReply } from './wire.js';

interface Setting {
  worker: { id: string; host: string };
  signature: string;
  allowList: AllowList;
  pool: Executor;
  redis: Redis;
  /** A second connection. On the first, a log on a slow link would hold up the renewal of locks. */
  uploads: Redis;
  /** Jobs that are not finished when it fires go back to the queue. */
  handBack: AbortSignal;
  onRefusal(line: string): void;
  onError(error: Error): void;
}

export const REST_MILLISECONDS = 250;
const MAX_REFUSALS_IN_A_ROW = 200;
const OTHER_DATA = 'has a data file that differs on a worker';

/** What a worker does with one job: it plays it, drops it, or leaves it to others. */
export class JobProcessor {
  /** The jobs that were left to others since the last rest or game. */
  private readonly refused = new Set<string>();
  private rest: Promise<void> | undefined;

  constructor(private readonly setting: Setting) {
    setMaxListeners(0, setting.handBack);
  }

  readonly process = async (job: Job): Promise<WireReply> => {
    const { handBack, onError } = this.setting;
    const done = new AbortController();
    const handedBack = once(handBack, 'abort', { signal: done.signal }).then(() => undefined);
    try {
      const reply = await Promise.race([this.answer(job), handedBack]).finally(() => done.abort());
      if (reply) return reply;
      await job.moveToWait(job.token);
    } catch (error) {
      if (!isReplyError(error)) throw error;
      // The batch is not at fault, so it keeps its attempts. If it cannot go back now, its lock runs out.
      onError(error);
      await job.moveToWait(job.token).catch(() => {});
      await sleep(REST_MILLISECONDS);
    }
    throw new WaitingError();
  };

  private async answer(job: Job): Promise<WireReply> {
    const { redis, uploads, signature, allowList, pool, worker, onRefusal } = this.setting;
    const client = headingOf(job.data)?.client;
    const presence = async (): Promise<string | null> => (client ? redis.get(clientKey(client)) : '');
    const drop = (): WireReply => {
      job.opts.removeOnComplete = true;
      return { isDropped: true };
    };
    // A job with no name is an id whose record Redis has lost.
    const mark = job.name ? await presence() : null;
    if (mark === null) return drop();
    const batch = batchOf(job.data, signature, allowList);
    if ('refusal' in batch) {
      onRefusal(rejectionLine(job.data, batch));
      if (!client || mark !== READS_REFUSALS) return batch;
      await leaveToOthers(redis, job, client, { job: `${job.id}`, workerId: worker.id, rejection: batch });
      await this.restIfAllAreRefused(`${job.id}`);
      throw new WaitingError();
    }
    this.refused.clear();
    // Games stay on the pool: a blocked event loop would lose the job's lock.
    // Paths stay on this machine. The allow list has checked their files.
    const { reads: _, ...outcome } = await pool.run(batch);
    for (const [player, { hash }] of batch.lineup.entries())
      if (hash !== (job.data as WireJob).lineup[player].wholeHash)
        outcome.caveats = [...(outcome.caveats ?? []), { player, text: OTHER_DATA, isOfRules: false }];
    if (outcome.log) await storeLog(uploads, job, outcome.log);
    return (await presence()) === null ? drop() : { signature, outcome: { ...outcome, log: '' }, worker };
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
