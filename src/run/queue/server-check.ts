// Finds out at the start whether a Redis will do, because BullMQ retries a denied command for ever.
import { randomUUID } from 'node:crypto';
import type { Redis, RedisOptions } from 'ioredis';
import { removeLeftovers } from './job-store.js';
import { clientKey, queueKey } from './keys.js';
import { connect, isReplyError, reasonOf, unusable } from './redis.js';

type Role = 'client' | 'worker';

/** BullMQ's own limit. */
const OLDEST_VERSION = 5;
const NEEDED = `Redis ${OLDEST_VERSION} or later is needed`;

// What a role and its BullMQ scripts use, with the arguments after the key. SET is first: it makes the key
// an expiring string, on which the rest pass the check of rights and then do nothing, or nothing that lasts.
const SHARED_COMMANDS = [
  'SET 0 PX 10000',
  'GET',
  'EXISTS',
  'PEXPIRE 10000',
  'HGET a',
  'HGETALL',
  'HMGET a',
  'HMSET a 0',
  'HSET a 0',
  'LPUSH a',
  'LRANGE 0 0',
  'LREM 0 a',
  'SMEMBERS',
  'SREM a',
  'XADD * a 0',
  'ZADD 0 a',
  'ZRANGE 0 0',
  'ZREM a',
];
export const COMMANDS: Record<Role, string[]> = {
  client: [...SHARED_COMMANDS, 'HEXISTS a', 'INCR', 'ZSCORE a', 'DEL'],
  worker: [
    ...SHARED_COMMANDS,
    'BZPOPMIN 1',
    'HDEL a',
    'HINCRBY a 0',
    'LLEN',
    'PTTL',
    'RPOPLPUSH OTHER',
    'RPUSH a',
    'SADD a',
    'SCARD',
    'XTRIM MAXLEN 0',
    'ZCARD',
    'ZPOPMIN',
    'ZRANGEBYSCORE 0 0',
    'ZREMRANGEBYSCORE 0 0',
    'ZREVRANGEBYSCORE 0 0',
    'DEL',
  ],
};

/** Answers that say nothing against the rights. A full or busy Redis is waited for. */
const HARMLESS = /^(WRONGTYPE|NOSCRIPT|OOM|LOADING|BUSY) /;

async function tryCommand(redis: Redis, name: string, ...words: string[]): Promise<void> {
  try {
    await redis.call(name, ...words);
  } catch (error) {
    if (!isReplyError(error)) throw error;
    if (HARMLESS.test(error.message)) return;
    const reason = reasonOf(redis, error);
    if (/^NOPERM.*\bkeys?\b/.test(reason))
      throw new Error(`its user needs the keys ${queueKey('*')} and ${clientKey('*')} (${reason})`);
    if (reason.startsWith('NOPERM')) {
      const right = name.startsWith('EVAL') ? `scripting, with ${name}` : `the command ${name}`;
      throw new Error(`its user needs ${right} (${reason})`);
    }
    if (/^ERR unknown command/.test(reason))
      throw new Error(`it lacks the command ${name}. ${NEEDED}, with that command enabled`);
    if (/^(CROSSSLOT|CLUSTERDOWN|MOVED) /.test(reason))
      throw new Error('it is a Redis Cluster, and a single server is needed');
    throw error;
  }
}

async function checkRights(redis: Redis, role: Role): Promise<void> {
  const id = randomUUID();
  const [key, other] = [queueKey(`check:${id}`), queueKey(`check:${id}:other`)];
  await Promise.all([
    tryCommand(redis, 'EVAL', 'return 0', '2', key, other),
    tryCommand(redis, 'EVALSHA', '0'.repeat(40), '0'),
    ...COMMANDS[role].map((line) => {
      const [name, ...words] = line.replace('OTHER', other).split(' ');
      return tryCommand(redis, name, key, ...words);
    }),
    tryCommand(redis, role === 'client' ? 'DEL' : 'GET', clientKey(id)),
  ]);
}

/** Returns warnings. A user who may run neither INFO nor CONFIG gets none, and needs neither. */
async function checkServer(redis: Redis, role: Role): Promise<string[]> {
  const info = await redis.info().catch(() => '');
  const version = /^redis_version:([\d.]+)/m.exec(info)?.[1];
  if (version && Number.parseInt(version, 10) < OLDEST_VERSION)
    throw new Error(`it is Redis ${version}, and ${NEEDED}`);
  await checkRights(redis, role);
  // The rights are there, so this can fail only for a reason that passes, or that the run will report.
  await removeLeftovers(redis).catch(() => {});
  const policy =
    /^maxmemory_policy:(\S+)/m.exec(info)?.[1] ??
    (await redis.config('GET', 'maxmemory-policy').then(
      (reply) => Object.values(reply as object).at(-1),
      () => undefined,
    ));
  return policy && policy !== 'noeviction'
    ? [
        `Redis has the eviction policy ${policy}, so when it is full it drops jobs, which must then be played again. Set maxmemory-policy to noeviction.`,
      ]
    : [];
}

/** Connects, or throws one line that says why this Redis cannot serve the role. */
export async function connectAs(
  role: Role,
  url: string,
  options: RedisOptions,
): Promise<{ redis: Redis; warnings: string[] }> {
  const redis = await connect(url, options);
  try {
    const warnings = await new Promise<string[]>((resolve, reject) => {
      // A worker's commands would wait for the connection to come back.
      redis.once('close', () => reject(new Error('it does not answer')));
      checkServer(redis, role).then(resolve, reject);
    });
    return { redis, warnings };
  } catch (error) {
    redis.disconnect();
    throw unusable(url, redis, error);
  }
}
