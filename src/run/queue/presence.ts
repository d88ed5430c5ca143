// Who is on the queue. Each keeps a key from expiring, which needs no common clock and no CLIENT LIST.
import type { Redis } from 'ioredis';
import * as v from 'valibot';
import { clientKey, WORKERS_KEY, workerKey } from './keys.js';
import { type WorkerCard, workerCard } from './wire.js';

export const RENEW_MILLISECONDS = 1000;
/** After this long without a sign of life, workers drop a client's batches. */
export const CLIENT_MILLISECONDS = 30_000;
const WORKER_MILLISECONDS = 5000;

/** A full Redis refuses SET, but still extends a key. */
const renew = (redis: Redis, key: string, value: string, milliseconds: number): Promise<unknown> =>
  Promise.all([redis.pexpire(key, milliseconds), redis.set(key, value, 'PX', milliseconds)]);

export const announceClient = (redis: Redis, id: string): Promise<unknown> =>
  renew(redis, clientKey(id), '', CLIENT_MILLISECONDS);

export const announceWorker = (redis: Redis, card: WorkerCard): Promise<unknown> =>
  Promise.all([
    renew(redis, workerKey(card.id), JSON.stringify(card), WORKER_MILLISECONDS),
    redis.sadd(WORKERS_KEY, card.id),
    redis.pexpire(WORKERS_KEY, WORKER_MILLISECONDS),
  ]);

export const withdrawWorker = (redis: Redis, id: string): Promise<unknown> =>
  Promise.all([redis.del(workerKey(id)), redis.srem(WORKERS_KEY, id)]);

export async function listWorkers(redis: Redis): Promise<WorkerCard[]> {
  const read = async (id: string): Promise<WorkerCard[]> => {
    const card = v.safeParse(workerCard, await redis.get(workerKey(id)));
    if (!card.success) await redis.srem(WORKERS_KEY, id);
    return card.success ? [card.output] : [];
  };
  return (await Promise.all((await redis.smembers(WORKERS_KEY)).map(read))).flat();
}
