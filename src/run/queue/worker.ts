import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { checkKeys } from '../../engine/input/names.js';
import { builtInNames } from '../../host/plugins/load.js';
import { planRun } from '../plan.js';
import { ThreadPool } from '../threads/pool.js';
import { AllowList, isDataFile } from './allow-list.js';
import { QUEUE_NAME } from './keys.js';
import { announceWorker, RENEW_MILLISECONDS, withdrawWorker } from './presence.js';
import { JobProcessor, REST_MILLISECONDS } from './processor.js';
import { addressOf, connect, unusable } from './redis.js';
import { type Findings, testSelf } from './self-test.js';
import { connectAs } from './server-check.js';
import { engineSignature } from './signature.js';
import { WorkerNews } from './worker-news.js';

export interface WorkerOptions {
  /** `redis://HOST:PORT` or `rediss://…`. */
  queue: string;
  /** Beside the built-ins: plugins and external bots as for `--a`, and data files such as weights. */
  allow?: readonly string[];
  threads?: number;
  /** Stops the worker. It finishes its batches, or hands them back. */
  signal: AbortSignal;
  onNews?: (line: string) => void;
}

// A dead worker's batch is played again after at most one lock and two checks: 9 seconds.
const LOCK_MILLISECONDS = 5000;
const STALL_CHECK_MILLISECONDS = 2000;
/** Workers may be lost often, but a batch that kills every one that takes it must fail in the end. */
const MAX_STALLS = 10;
const FINISH_MILLISECONDS = 3000;
const HAND_BACK_MILLISECONDS = 1500;
const WITHDRAW_MILLISECONDS = 500;
/** Longer than BullMQ's longest wait for a job, which is 10 seconds. */
const SILENCE_MILLISECONDS = 12_000;

/** When Redis answers a request for a job with an error, BullMQ asks again without a pause. */
class PacedWorker extends Worker {
  protected override moveToActive(token: string, name?: string): Promise<Job> {
    return super.moveToActive(token, name).catch(async (error) => {
      await sleep(REST_MILLISECONDS);
      throw error;
    });
  }
}

/** The connection keeps the process alive, so a wait that is no longer needed holds nothing up. */
const after = (milliseconds: number): Promise<void> => sleep(milliseconds, undefined, { ref: false });

/** Returns once `signal` has fired and the worker's batches are finished or handed back, or it is too late. */
async function runUntil(signal: AbortSignal, worker: Worker, handBack: AbortController): Promise<void> {
  const running = worker.run();
  if (!signal.aborted) await Promise.race([once(signal, 'abort'), running]);
  // BullMQ's own graceful close waits for ever while Redis is away, and cannot be forced once begun.
  await worker.pause(true);
  const deadline = after(FINISH_MILLISECONDS).then(() => {
    handBack.abort();
    return after(HAND_BACK_MILLISECONDS);
  });
  await Promise.race([running, deadline]);
}

async function serve(
  { queue, signal, onNews = (): void => {} }: WorkerOptions,
  pool: ThreadPool,
  allowList: AllowList,
  { kernel, lines }: Findings,
): Promise<void> {
  const { threads } = pool;
  const signature = engineSignature();
  const self = { id: randomUUID(), host: hostname() };
  const { redis, warnings } = await connectAs('worker', queue, {
    maxRetriesPerRequest: null,
    socketTimeout: SILENCE_MILLISECONDS,
  });
  let uploads: Redis | undefined;
  let worker: Worker | undefined;
  let renewal: NodeJS.Timeout | undefined;
  try {
    const news = new WorkerNews(redis, onNews);
    const { onError } = news;
    // Redis is silent for as long as an upload takes, so this connection learns of a loss from the other.
    uploads = (await connect(queue, { maxRetriesPerRequest: null })).on('error', onError);
    redis.on('reconnecting', () => uploads?.status === 'ready' && uploads.disconnect(true));
    const handBack = new AbortController();
    const setting = { worker: self, signature, allowList, pool, kernel, redis, uploads, news };
    const processor = new JobProcessor({ ...setting, handBack: handBack.signal });
    worker = new PacedWorker(QUEUE_NAME, processor.process, {
      connection: redis,
      autorun: false,
      concurrency: threads,
      lockDuration: LOCK_MILLISECONDS,
      stalledInterval: STALL_CHECK_MILLISECONDS,
      maxStalledCount: MAX_STALLS,
      runRetryDelay: 500,
      drainDelay: 1,
      skipVersionCheck: true,
    }).on('error', () => {});
    await worker.waitUntilReady().catch((error) => {
      throw unusable(queue, redis, error);
    });
    worker.on('error', onError);

    const announce = async (): Promise<unknown> =>
      redis.status === 'ready' &&
      announceWorker(redis, { ...self, threads, trouble: news.trouble }).catch(onError);
    renewal = setInterval(announce, RENEW_MILLISECONDS);
    redis.on('ready', announce);
    // Clients must be able to count a worker that says that it is serving.
    await Promise.race([announce(), signal.aborted || once(signal, 'abort')]);
    for (const line of [...warnings, ...lines]) onNews(line);
    onNews(
      `Serving ${addressOf(queue)} on ${threads} thread${threads === 1 ? '' : 's'}; host ${self.host}; engine signature ${signature}.`,
    );
    await runUntil(signal, worker, handBack);
  } finally {
    clearInterval(renewal);
    const withdrawn = withdrawWorker(redis, self.id).catch(() => {});
    if (redis.status === 'ready') await Promise.race([withdrawn, after(WITHDRAW_MILLISECONDS)]);
    await worker?.close(true);
    uploads?.disconnect();
    redis.disconnect();
  }
}

/** Plays batches from a queue, for any number of clients, until `signal` is aborted. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  checkKeys(options, ['queue', 'allow', 'threads', 'signal', 'onNews']);
  addressOf(options.queue);
  const { allow = [], threads } = options;
  const plan = await planRun({ threads }, []);
  const findings = await testSelf([...builtInNames(), ...allow.filter((one) => !isDataFile(one))]);
  const pool = new ThreadPool(plan.threads);
  try {
    await serve(options, pool, new AllowList(findings.entrants, allow.filter(isDataFile)), findings);
  } finally {
    await pool.close();
  }
}
