// Frees what nobody will read. It only reads and deletes, which a full Redis still allows.
import type { Redis } from 'ioredis';
import { clientKey, clientOf, queueKey } from './keys.js';

/** BullMQ copies every reply into this stream, and trims it by count, not by size. */
export const removeEvents = (redis: Redis): Promise<number> => redis.del(queueKey('events'));

/** The events, and the finished jobs of clients that were killed. */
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
