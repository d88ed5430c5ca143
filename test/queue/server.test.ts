import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { runMatch, runWorker } from 'prsi-sim';
import { describe, expect, onTestFinished, test } from 'vitest';
import { COMMANDS, connectAs } from '../../dist/src/run/queue/server-check.js';
import { folderWith, lacks, run } from '../support/cli.js';
import { eventually } from '../support/process.js';
import { localMatch, openDatabase, serve, startRedis, watchedMatch } from '../support/queue.js';

const MATCH = { players: ['greedy', 'random'], games: 200, seed: '7' };
const PASSWORD = 'sesame é/:@%';
const key = (name) => `bull:prsi-sim:${name}`;

/** The URL of a new user. */
async function userOf({ url, admin }, name, rules) {
  await admin.acl('SETUSER', name, 'on', `>${PASSWORD}`, ...rules.split(' '));
  return url.replace('//', `//${encodeURIComponent(name)}:${encodeURIComponent(PASSWORD)}@`);
}

/** Plays a logged match on the queue and here, and returns what the client told. */
async function expectLocalLog(queue, games) {
  const folder = folderWith();
  const [there, here] = ['there.jsonl', 'here.jsonl'].map((name) => join(folder, name));
  const { result, told } = watchedMatch({ ...MATCH, games, queue, log: there });
  expect(await result).toEqual(await localMatch({ ...MATCH, games, log: here }));
  expect(readFileSync(there).equals(readFileSync(here))).toBe(true);
  return [...told];
}

/** A way to Redis that spreads each piece of data over `delayOf(piece, direction)` milliseconds. */
async function linkTo({ url }, delayOf) {
  const { port, pathname } = new URL(url);
  const delayed = (direction) =>
    async function* (pieces) {
      for await (const piece of pieces) {
        const delay = delayOf(piece, direction);
        const step = Math.ceil(piece.length / 20);
        if (delay === 0) yield piece;
        else
          for (let at = 0; at < piece.length; at += step)
            yield await sleep(delay / 20, piece.subarray(at, at + step));
      }
    };
  const server = createServer((near) => {
    const far = connect(Number(port), '127.0.0.1');
    pipeline(near, delayed('up'), far, () => {});
    pipeline(far, delayed('down'), near, () => {});
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `redis://127.0.0.1:${server.address().port}${pathname}`;
}

describe.skipIf(lacks('redis-server'))('on a real Redis', () => {
  test('a logged run fits in 16 MB that older clients had filled, and leaves next to nothing', async () => {
    const redis = await startRedis();
    const { admin, url } = redis;
    const [orphan, large] = [`batch-${randomUUID()}-0`, 'x'.repeat(17e6)];
    await admin.xadd(key('events'), '*', 'returnvalue', large);
    await admin.hset(key(orphan), 'returnvalue', large);
    await admin.zadd(key('completed'), Date.now(), orphan);
    await admin.config('SET', 'maxmemory', '16mb');
    const stop = await serve(redis);
    expect(await expectLocalLog(url, 30_000)).toEqual([]);
    await stop();
    const sizes = await Promise.all((await admin.keys('*')).map((name) => admin.memory('USAGE', name)));
    expect(sizes.reduce((sum, size) => sum + size, 0)).toBeLessThan(10_000);
  });

  test('users without the dangerous commands, or with only those that are checked, can play', async () => {
    const redis = await startRedis();
    const least = (role) => {
      const commands = ['EVAL', 'EVALSHA', 'SELECT', ...COMMANDS[role]].map(
        (line) => `+${line.split(' ')[0]}`,
      );
      return userOf(redis, role, `~bull:prsi-sim:* ~prsi-sim:client:* ${commands.join(' ')}`);
    };
    const usual = await userOf(redis, 'é:@', '~* +@all -@dangerous');
    const pairs = [
      [usual, usual],
      [`${await least('worker')}/1`, `${await least('client')}/1`],
    ];
    await Promise.all(
      pairs.map(async ([url, client]) => {
        const news = [];
        const stop = await serve({ url }, { news });
        expect(await expectLocalLog(client, 200)).toEqual([]);
        await stop();
        expect(news).toEqual([expect.stringMatching(/^Self-test/), expect.stringMatching(/^Serving/)]);
      }),
    );
  });

  test('what is missing is named at the start, in one line', async () => {
    const [redis, old] = await Promise.all([
      startRedis(),
      startRedis({ flags: ['--rename-command', 'XADD', ''] }),
    ]);
    const expectRefusal = async (url, reason, roles = ['client', 'worker']) => {
      for (const role of roles) await expect(connectAs(role, url, {})).rejects.toThrow(reason);
    };
    const noScripts = await userOf(redis, 'a', '~* +@all -@scripting');
    const { status, stderr } = await run(`worker --threads 1 --queue ${noScripts}`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^[^\n]*its user needs scripting[^\n]*\n$/)]);
    expect(stderr).not.toContain('sesame');
    await expect(runMatch({ ...MATCH, queue: noScripts })).rejects.toThrow('needs scripting');
    await expectRefusal(await userOf(redis, 'b', '~bull:* +@all'), 'needs the keys');
    await expectRefusal(await userOf(redis, 'c', '~prsi-sim:* +@all'), 'needs the keys');
    await expectRefusal(await userOf(redis, 'd', '~* +@all -lpush'), 'needs the command LPUSH');
    await expectRefusal(await userOf(redis, 'e', '~* +@all -@blocking'), 'BZPOPMIN', ['worker']);
    await expectRefusal(old.url, 'lacks the command XADD. Redis 5 or later');
    await redis.admin.replicaof('127.0.0.1', old.admin.options.port);
    await expectRefusal(redis.url, 'read only replica');
    const { signal } = new AbortController();
    await expect(runWorker({ queue: redis.url, threads: 1, signal })).rejects.toThrow('read only replica');
  });

  test('an evicting policy and later errors are told, and the run goes on', async () => {
    const redis = await startRedis({ flags: ['--maxmemory-policy', 'allkeys-lru'] });
    const { admin } = redis;
    const [url, queue] = await Promise.all(
      ['worker', 'client'].map((name) => userOf(redis, name, '~* +@all')),
    );
    const news = [];
    await serve({ url }, { news });
    expect(news[0]).toContain('eviction policy allkeys-lru');
    await admin.acl('SETUSER', 'worker', '-@scripting');
    const { result, tells } = watchedMatch({ ...MATCH, queue });
    await tells('eviction policy allkeys-lru');
    await tells(/The worker on .* is held up. Redis says: NOPERM/);
    expect(news.join()).toContain('Redis says: NOPERM');
    expect(new Set(news).size).toBe(news.length);
    await admin.acl('SETUSER', 'client', '-hmget');
    await tells(/^Redis says: NOPERM.*hmget/m);
    await admin.acl('SETUSER', 'client', '+@all', 'off');
    await admin.client('KILL', 'USER', 'client');
    await tells('Redis says: WRONGPASS');
    await admin.acl('SETUSER', 'client', 'on');
    await admin.acl('SETUSER', 'worker', '+@all');
    expect(await result).toEqual(await localMatch(MATCH));
  });

  test('a job is sent again if Redis loses its place in a list, or its record', async () => {
    const redis = await openDatabase();
    const { admin } = redis;
    const { result, tells } = watchedMatch({ ...MATCH, queue: redis.url });
    const waiting = () => admin.lrange(key('wait'), 0, -1);
    await eventually(async () => expect(await waiting()).toHaveLength(8));
    const [dropped, erased, misplaced] = await waiting();
    await admin.lrem(key('wait'), 0, dropped);
    await admin.del(key(erased));
    await admin.multi().lrem(key('wait'), 0, misplaced).zadd(key('failed'), 0, misplaced).exec();
    await admin.hset(key('meta'), 'paused', 1);
    await tells('paused');
    await admin.hdel(key('meta'), 'paused');
    await serve(redis);
    expect(await result).toEqual(await localMatch(MATCH));
    expect(await redis.jobs()).toEqual([]);
  });

  test('a log that takes longer than any lock or timeout is sent once, and fetched once', async () => {
    const GZIP = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0]);
    const play = async (slowDirection) => {
      const redis = await openDatabase();
      let logs = 0;
      // The one log goes by in pieces, over 6 seconds.
      const slow = await linkTo(redis, (piece, direction) => {
        const hasLog = direction === slowDirection && piece.includes(GZIP);
        logs += Number(hasLog);
        return hasLog ? 6000 : 0;
      });
      await serve({ url: slowDirection === 'up' ? slow : redis.url });
      expect(await expectLocalLog(slowDirection === 'up' ? redis.url : slow, 2)).toEqual([]);
      expect(logs).toBe(1);
    };
    await Promise.all(['up', 'down'].map(play));
  });
});
