import { once, setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, WaitingError, Worker } from 'bullmq';
import { resolveRules } from '../../engine/rules.js';
import { InputError } from '../../input/errors.js';
import type { Batch, Entrant } from '../../sim/batch.js';
import type { Executor } from '../executor.js';
import { checkKeys } from '../run-options.js';
import { Session } from '../session.js';
import { Allowance } from './allowance.js';
import { addressOf, connect, presenceKey, QUEUE_NAME, workerName } from './redis.js';
import { engineSignature } from './signature.js';
import { jobHeading, type WireReply, wireJob } from './wire.js';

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

const refusal = (reason: string, player?: number): WireReply => ({
  refusal: reason.slice(0, 4000),
  player,
  worker: hostname(),
});

/** A job from the queue is checked like any other input. */
function batchOf(data: unknown, signature: string, allowance: Allowance): Batch | WireReply {
  const theirs = jobHeading.safeParse(data).data?.signature;
  if (theirs !== undefined && theirs !== signature) {
    return refusal(
      `has engine signature ${signature}, not ${theirs}. Install the same version of prsi-sim on both.`,
    );
  }
  const { data: job, error } = wireJob.safeParse(data);
  if (!job)
    return refusal(`finds it invalid: ${error.issues[0].path.join('.')}: ${error.issues[0].message}.`);
  const { client: _client, signature: _signature, ...fields } = job;
  const lineup: Entrant[] = [];
  try {
    for (const entrant of job.lineup) lineup.push(allowance.resolve(entrant));
    const rules = resolveRules(job.rules);
    return rules.players === lineup.length
      ? { ...fields, rules, lineup }
      : refusal('finds that its lineup does not fill the table.');
  } catch (thrown) {
    if (!(thrown instanceof InputError)) throw thrown;
    return lineup.length < job.lineup.length
      ? refusal(thrown.message, lineup.length)
      : refusal(`finds it invalid: ${thrown.message}`);
  }
}

async function serve(options: WorkerOptions, pool: Executor, allowance: Allowance): Promise<void> {
  const { signal, onNews } = options;
  const signature = engineSignature();
  const redis = await connect(options.queue, { maxRetriesPerRequest: null });
  const handBack = new AbortController();
  const isWanted = async ({ data }: Job): Promise<boolean> => {
    const client = jobHeading.safeParse(data).data?.client;
    return client === undefined || (await redis.exists(presenceKey(client))) === 1;
  };
  const play = async (job: Job): Promise<WireReply> => {
    if (!(await isWanted(job))) return { isDropped: true };
    const batch = batchOf(job.data, signature, allowance);
    if ('refusal' in batch) onNews?.(`Refused a job: this worker ${batch.refusal}`);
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
  redis.on('ready', () => onNews?.('Connected to the queue again.'));
  onNews?.(
    `Serving ${addressOf(options.queue)} on ${pool.threads} thread${pool.threads === 1 ? '' : 's'}; engine signature ${signature}.`,
  );

  if (!signal.aborted) await once(signal, 'abort');
  const timer = setTimeout(() => handBack.abort(), FINISH_MILLISECONDS);
  // With Redis away, closing would wait for ever.
  await Promise.race([worker.close(), sleep(FINISH_MILLISECONDS + 1500, undefined, { ref: false })]);
  clearTimeout(timer);
  redis.disconnect();
}

/** Plays batches from a queue, for any number of clients, until `signal` is aborted. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  checkKeys(options, ['queue', 'allow', 'threads', 'signal', 'onNews'], []);
  addressOf(options.queue);
  const session = await Session.open({ threads: options.threads }, []);
  try {
    await serve(
      options,
      session.local,
      await Allowance.of(options.allow ?? [], (spec) => session.enter(spec)),
    );
  } finally {
    await session.close();
  }
}
