import { once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, WaitingError, Worker } from 'bullmq';
import { checkKeys } from '../../input/names.js';
import { builtInNames } from '../../plugins/load.js';
import type { Executor } from '../executor.js';
import { findEntrants } from '../local.js';
import { planRun } from '../plan.js';
import { ThreadPool } from '../threads/pool.js';
import { batchOf, rejectionLine } from './admission.js';
import { AllowList, isDataFile } from './allow-list.js';
import { addressOf, connect, presenceKey, QUEUE_NAME, workerName } from './redis.js';
import { engineSignature } from './signature.js';
import { headingOf, type WireReply } from './wire.js';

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
const MAX_REMEMBERED_REJECTIONS = 1000;

async function serve(options: WorkerOptions, pool: Executor, allowList: AllowList): Promise<void> {
  const { signal, onNews } = options;
  const signature = engineSignature();
  const redis = await connect(options.queue, { maxRetriesPerRequest: null });
  const handBack = new AbortController();
  const isWanted = async ({ data }: Job): Promise<boolean> => {
    const client = headingOf(data)?.client;
    return client === undefined || (await redis.exists(presenceKey(client))) === 1;
  };
  // A client has many batches under way, and each is refused for the same reason.
  const told = new Set<string>();
  const tellOnce = (line: string): void => {
    if (told.has(line)) return;
    if (told.size >= MAX_REMEMBERED_REJECTIONS) told.clear();
    told.add(line);
    onNews?.(line);
  };
  const play = async (job: Job): Promise<WireReply> => {
    if (!(await isWanted(job))) return { isDropped: true };
    const batch = batchOf(job.data, signature, allowList);
    if ('refusal' in batch) tellOnce(rejectionLine(job.data, batch));
    // Games stay on the pool: a blocked event loop would lose the job's lock.
    return 'lineup' in batch ? { signature, outcome: await pool.run(batch) } : batch;
  };
  const processJob = async (job: Job, token?: string): Promise<WireReply> => {
    const done = new AbortController();
    const handedBack = once(handBack.signal, 'abort', { signal: done.signal }).then(() => undefined);
    const reply = await Promise.race([play(job), handedBack]).finally(() => done.abort());
    if (!reply) {
      await job.moveToWait(token);
      throw new WaitingError();
    }
    if (!(await isWanted(job))) job.opts.removeOnComplete = true;
    return reply;
  };
  setMaxListeners(0, handBack.signal);
  const worker = new Worker(QUEUE_NAME, processJob, {
    connection: redis,
    autorun: false,
    name: workerName(pool.threads),
    concurrency: pool.threads,
    lockDuration: LOCK_MILLISECONDS,
    stalledInterval: STALL_CHECK_MILLISECONDS,
    maxStalledCount: MAX_STALLS,
    runRetryDelay: 500,
    drainDelay: 1,
    skipVersionCheck: true,
  });
  // Lost locks and lost connections mend themselves, and the client adds again whatever went missing.
  worker.on('error', () => {});
  const running = worker.run();
  const onLoss = (): void => onNews?.('Redis is not answering. Waiting for it.');
  redis.once('reconnecting', onLoss).on('ready', () => {
    onNews?.('Connected to the queue again.');
    redis.once('reconnecting', onLoss);
  });
  onNews?.(
    `Serving ${addressOf(options.queue)} on ${pool.threads} thread${pool.threads === 1 ? '' : 's'}; engine signature ${signature}.`,
  );

  const waiting = new AbortController();
  const after = (milliseconds: number): Promise<void> =>
    sleep(milliseconds, undefined, { signal: waiting.signal });
  try {
    if (!signal.aborted) await Promise.race([once(signal, 'abort'), running]);
    // BullMQ's own graceful close waits for ever while Redis is away, and cannot be forced once begun.
    await worker.pause(true);
    const deadline = after(FINISH_MILLISECONDS).then(() => {
      handBack.abort();
      return after(HAND_BACK_MILLISECONDS);
    });
    await Promise.race([running, deadline]);
  } finally {
    waiting.abort();
    await worker.close(true);
    redis.disconnect();
  }
}

/** Plays batches from a queue, for any number of clients, until `signal` is aborted. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  checkKeys(options, ['queue', 'allow', 'threads', 'signal', 'onNews']);
  addressOf(options.queue);
  const { allow = [], threads } = options;
  const plan = await planRun({ threads }, [...builtInNames(), ...allow.filter((one) => !isDataFile(one))]);
  const pool = new ThreadPool(plan.threads);
  try {
    await serve(options, pool, new AllowList(await findEntrants(plan, pool), allow.filter(isDataFile)));
  } finally {
    await pool.close();
  }
}
