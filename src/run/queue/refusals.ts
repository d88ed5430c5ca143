// How a worker leaves a job to the others, and how the job's client hears of it.
import type { Job } from 'bullmq';
import type { Redis } from 'ioredis';
import * as v from 'valibot';
import { queueKey, refusalsKey } from './keys.js';
import { CLIENT_MILLISECONDS } from './presence.js';
import { type RefusalNote, refusalNote } from './wire.js';

/** BullMQ hands a job back to the front, where it would keep this worker from the jobs that it can play. */
const MOVE_TO_BACK = `if redis.call('LREM', KEYS[1], -1, ARGV[1]) == 1 then redis.call('LPUSH', KEYS[1], ARGV[1]) end`;

export async function leaveToOthers(
  redis: Redis,
  job: Job,
  client: string,
  note: RefusalNote,
): Promise<void> {
  const key = refusalsKey(client);
  await Promise.all([
    redis.hset(key, `${note.job} ${note.workerId}`, JSON.stringify(note)),
    redis.pexpire(key, CLIENT_MILLISECONDS),
  ]);
  await job.moveToWait(job.token);
  await redis.eval(MOVE_TO_BACK, 1, queueKey('wait'), note.job);
}

const TAKE = `local notes = redis.call('HGETALL', KEYS[1]) redis.call('DEL', KEYS[1]) return notes`;

/** A note that is lost does no harm: the worker writes it again when it next meets the job. */
export async function takeRefusals(redis: Redis, client: string): Promise<RefusalNote[]> {
  const fieldsAndValues = (await redis.eval(TAKE, 1, refusalsKey(client))) as string[];
  return fieldsAndValues
    .filter((_, at) => at % 2 === 1)
    .map((text) => v.safeParse(refusalNote, text))
    .flatMap((note) => (note.success ? [note.output] : []));
}
