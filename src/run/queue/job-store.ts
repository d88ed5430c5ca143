// Jobs, as Redis holds them.
import { constants as bufferLimits } from 'node:buffer';
import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import { type Job, Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import * as v from 'valibot';
import { clientKey, clientOf, QUEUE_NAME, queueKey } from './keys.js';
import { storedReply, type WireJob, type WireReply } from './wire.js';

type JobState = 'queued' | 'finished' | 'lost';

interface Answer {
  /** Absent if the job failed, or if its reply is malformed. */
  reply?: Exclude<WireReply, { isDropped: true }>;
  failure?: string;
  logBytes: number;
}

/** A script, because a job could move from one list to the other between two commands. */
const READ_LISTS = `return {redis.call('LRANGE', KEYS[1], 0, -1), redis.call('LRANGE', KEYS[2], 0, -1)}`;

/** A batch's log travels compressed, in this field of its job. In the reply, BullMQ would copy it into its events. */
const LOG_FIELD = 'log';

/** Only the holder of the lock may write, so the log and the reply are of the same play. */
const STORE_LOG = `if redis.call('GET', KEYS[2]) == ARGV[1] then redis.call('HSET', KEYS[1], '${LOG_FIELD}', ARGV[2]) end`;

export async function storeLog(redis: Redis, { id, token = '' }: Job, log: string): Promise<void> {
  const packed = await promisify(gzip)(log, { level: constants.Z_BEST_SPEED });
  await redis.eval(STORE_LOG, 2, queueKey(`${id}`), queueKey(`${id}:lock`), token, packed);
}

/** A damaged log comes back empty, and so does not fit its batch. */
const unpackLog = (packed: Buffer): Promise<string> =>
  promisify(gunzip)(packed, { maxOutputLength: bufferLimits.MAX_STRING_LENGTH }).then(String, () => '');

/** BullMQ copies every reply into this stream, and trims it by count, not by size. */
export const removeEvents = (redis: Redis): Promise<number> => redis.del(queueKey('events'));

/** The events, and the finished jobs of clients that were killed. It only reads and deletes, which a full Redis allows. */
export async function removeLeftovers(redis: Redis): Promise<void> {
  await removeEvents(redis);
  for (const set of ['completed', 'failed'].map(queueKey)) {
    const removeIfUnwanted = async (id: string): Promise<void> => {
      const client = clientOf(id);
      if (!client || (await redis.exists(clientKey(client)))) return;
      await Promise.all([redis.del(queueKey(id)), redis.zrem(set, id)]);
    };
    await Promise.all((await redis.zrange(set, '0', '-1')).map(removeIfUnwanted));
  }
}

/** One client's jobs. */
export class JobStore {
  private readonly queue: Queue;
  /** Jobs that are no longer wanted, until Redis has removed them. */
  private readonly spent = new Set<string>();

  constructor(private readonly redis: Redis) {
    this.queue = new Queue(QUEUE_NAME, {
      connection: redis,
      skipVersionCheck: true,
      streams: { events: { maxLen: 100 } },
      // The ages clear up after a client that was killed.
      defaultJobOptions: { attempts: 3, removeOnComplete: { age: 600 }, removeOnFail: { age: 600 } },
    });
    // These are the connection's errors, which the client hears itself.
    this.queue.on('error', () => {});
  }

  async add(jobs: Map<string, WireJob>): Promise<void> {
    await this.queue.addBulk([...jobs].map(([jobId, data]) => ({ name: 'batch', data, opts: { jobId } })));
  }

  /** Events could be missed, so this reads the records. `inLists` also finds jobs that no worker would reach. */
  async statesOf(ids: string[], { inLists }: { inLists: boolean }): Promise<JobState[]> {
    // The lists come first: a job that left them by finishing is then seen as finished.
    const listed = inLists
      ? new Set(
          ((await this.redis.eval(READ_LISTS, 2, queueKey('wait'), queueKey('active'))) as string[][]).flat(),
        )
      : undefined;
    const stateOf = async (id: string): Promise<JobState> => {
      const [name, finishedOn] = await this.redis.hmget(queueKey(id), 'name', 'finishedOn');
      if (name === null) return 'lost';
      if (finishedOn !== null) return 'finished';
      return listed && !listed.has(id) ? 'lost' : 'queued';
    };
    return Promise.all(ids.map(stateOf));
  }

  /** Of a finished job. There is none if the job has been lost since, or if a worker dropped it. */
  async answerTo(id: string): Promise<Answer | undefined> {
    const fields = ['returnvalue', 'failedReason', LOG_FIELD];
    const [returned, failure, log] = await this.redis.hmgetBuffer(queueKey(id), ...fields);
    if (!returned) return failure ? { failure: String(failure), logBytes: 0 } : undefined;
    const parsed = v.safeParse(storedReply, String(returned));
    const reply = parsed.success ? parsed.output : undefined;
    if (reply && 'isDropped' in reply) return undefined;
    if (reply && log) reply.outcome.log = await unpackLog(log);
    return { reply, logBytes: log?.length ?? 0 };
  }

  async isPaused(): Promise<boolean> {
    return (await this.redis.hexists(queueKey('meta'), 'paused')) === 1;
  }

  discard(id: string): void {
    this.spent.add(id);
  }

  /** Returns how many are left: a job that is being played cannot be removed. */
  async removeDiscarded(): Promise<number> {
    await Promise.all(
      [...this.spent].map(async (id) => (await this.queue.remove(id)) === 1 && this.spent.delete(id)),
    );
    return this.spent.size;
  }
}
