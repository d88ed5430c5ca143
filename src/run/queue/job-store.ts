import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import * as v from 'valibot';
import { QUEUE_NAME, queueKey } from './keys.js';
import { LOG_FIELD, unpackLog } from './stored-log.js';
import { storedReply, type WireJob } from './wire.js';

export type JobState = 'queued' | 'finished' | 'lost';

export interface Answer {
  /** Absent if the job failed, or if its reply is malformed. */
  reply?: v.InferOutput<typeof storedReply>;
  failure?: string;
  logBytes: number;
}

/** A script, because a job could move from one list to the other between two commands. */
const READ_LISTS = `return {redis.call('LRANGE', KEYS[1], 0, -1), redis.call('LRANGE', KEYS[2], 0, -1)}`;

/** One client's jobs, as Redis holds them. */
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
    if (reply && 'outcome' in reply && log) reply.outcome.log = await unpackLog(log);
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
