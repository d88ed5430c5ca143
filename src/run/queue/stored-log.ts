// A batch's log travels compressed, in a field of its job. In the reply, BullMQ would copy it into its events.
import { constants as bufferLimits } from 'node:buffer';
import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import type { Job } from 'bullmq';
import type { Redis } from 'ioredis';
import { queueKey } from './keys.js';

export const LOG_FIELD = 'log';

/** Only the holder of the lock may write, so the log and the reply are of the same play. */
const STORE = `if redis.call('GET', KEYS[2]) == ARGV[1] then redis.call('HSET', KEYS[1], '${LOG_FIELD}', ARGV[2]) end`;

export async function storeLog(redis: Redis, { id, token = '' }: Job, log: string): Promise<void> {
  const packed = await promisify(gzip)(log, { level: constants.Z_BEST_SPEED });
  await redis.eval(STORE, 2, queueKey(`${id}`), queueKey(`${id}:lock`), token, packed);
}

/** A damaged log comes back empty, and so does not fit its batch. */
export const unpackLog = (packed: Buffer): Promise<string> =>
  promisify(gunzip)(packed, { maxOutputLength: bufferLimits.MAX_STRING_LENGTH }).then(String, () => '');
