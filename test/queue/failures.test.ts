import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { lacks, ROOT } from '../support/cli.js';
import { eventually } from '../support/process.js';
import { gatedMatch, openDatabase, says, serve, startRedis } from '../support/queue.js';

const ACTIVE = 'bull:prsi-sim:active';

async function setUp(open = openDatabase) {
  const redis = await open();
  return { redis, ...(await gatedMatch(redis.url)) };
}

describe.skipIf(lacks('redis-server'))('a run on the queue', () => {
  test('waits for workers, which finish or hand back their batch on SIGTERM', async () => {
    const { redis, plugin, worker, client, expectLocalResult } = await setUp();
    const running = client();
    await says(running, 'No workers are serving the queue');

    const finisher = await worker();
    await finisher.midBatch();
    await says(running, '1 worker on the queue.');
    const [finished] = await redis.admin.lrange(ACTIVE, 0, -1);
    finisher.child.kill('SIGTERM');
    finisher.release();
    expect((await finisher.done).status).toBe(0);
    await eventually(async () => expect(await redis.admin.exists(`bull:prsi-sim:${finished}`)).toBe(0));

    const slow = await worker();
    await slow.midBatch();
    const [handedBack] = await redis.admin.lrange(ACTIVE, 0, -1);
    slow.child.kill('SIGTERM');
    expect((await slow.done).status).toBe(0);
    expect(await redis.admin.lrange(ACTIVE, 0, -1)).toEqual([]);
    expect(await redis.admin.lrange('bull:prsi-sim:wait', 0, -1)).toContain(handedBack);

    await serve(redis, { allow: [plugin] });
    await expectLocalResult(running);
  });

  test('replaces a killed or frozen worker as its lock lapses, and counts no batch twice', async () => {
    const { redis, worker, client, expectLocalResult } = await setUp();
    const [killed, frozen] = await Promise.all([worker(), worker()]);
    const running = client();
    await Promise.all([killed.midBatch(), frozen.midBatch()]);
    // A lost batch waits for at most a lock and two checks for stalled jobs, and Redis holds the term of each.
    const locks = (await redis.jobs()).filter((key) => key.endsWith(':lock'));
    expect(locks).not.toEqual([]);
    for (const lock of locks) expect(await redis.admin.pttl(lock)).toBeLessThanOrEqual(5000);
    expect(await redis.admin.pttl('bull:prsi-sim:stalled-check')).toBeLessThanOrEqual(5000);
    const heir = await worker({ isGated: false });
    killed.child.kill('SIGKILL');
    frozen.child.kill('SIGSTOP');
    await expectLocalResult(running);

    // The frozen one wakes with a batch that was counted long ago, in the middle of another run.
    heir.child.kill('SIGKILL');
    const next = client();
    frozen.release();
    frozen.child.kill('SIGCONT');
    await expectLocalResult(next);
  });

  test('goes on when Redis restarts empty', async () => {
    const { redis, worker, client, expectLocalResult } = await setUp(startRedis);
    const only = await worker();
    const running = client();
    await only.midBatch();
    await redis.kill();
    await Promise.all([says(running, 'Redis is not answering'), says(only, 'Redis is not answering')]);
    running.output.stderr = '';
    await redis.launch();
    await Promise.all([says(running, '1 worker on the queue.'), says(only, 'Connected to the queue again.')]);
    only.release();
    await expectLocalResult(running);
  });

  test('of 10¹⁰ games keeps a few jobs in Redis, and none after Ctrl-C', async () => {
    const { redis, worker, client } = await setUp();
    const only = await worker();
    const running = client('--games 1e10');
    await only.midBatch();
    only.release();
    const seen = new Set();
    let most = 0;
    await eventually(async () => {
      const jobs = (await redis.jobs()).filter((key) => !key.endsWith(':lock'));
      for (const job of jobs) seen.add(job);
      most = Math.max(most, jobs.length);
      expect(seen.size).toBeGreaterThan(30);
    });
    // A window of 12, and as many again that are counted and about to be removed.
    expect(most).toBeLessThanOrEqual(24);
    running.child.kill('SIGINT');
    const { status, stdout } = await running.done;
    expect([status, JSON.parse(stdout).partial]).toEqual([130, true]);
    await eventually(async () => expect(await redis.jobs()).toEqual([]));
  });

  test('leaves no job behind that was being played at Ctrl-C', async () => {
    const { redis, worker, client } = await setUp();
    const only = await worker();
    const running = client();
    await only.midBatch();
    running.child.kill('SIGINT');
    expect((await running.done).status).toBe(130);
    expect((await redis.jobs()).filter((key) => !key.endsWith(':lock'))).toHaveLength(1);
    only.release();
    await eventually(async () => expect(await redis.jobs()).toEqual([]));
  });

  test('leaves no process hanging after Redis has died or frozen', async () => {
    await Promise.all(['kill', 'freeze'].map(stopAllAfter));
  });

  async function stopAllAfter(loss) {
    const { redis, worker, client } = await setUp(startRedis);
    const busy = await worker();
    const running = client();
    await busy.midBatch();
    // The library cannot call process.exit, so it must close all that it opened.
    const script = `import { runWorker } from 'prsi-sim';
      const stop = new AbortController();
      process.once('SIGTERM', () => stop.abort());
      await runWorker({ queue: '${redis.url}/1', threads: 1, signal: stop.signal, onNews: console.log });`;
    const library = spawn(process.execPath, ['--input-type=module', '-e', script], { cwd: ROOT });
    onTestFinished(() => void library.kill('SIGKILL'));
    await once(library.stdout, 'data');
    await redis[loss]();
    if (loss === 'kill') await says(running, 'Redis is not answering');
    for (const child of [library, busy.child, running.child]) child.kill('SIGTERM');
    const [[status], ...commands] = await Promise.all([once(library, 'exit'), busy.done, running.done]);
    expect([status, ...commands.map((command) => command.status)]).toEqual([0, 0, 130]);
    // The library's worker served another database.
    expect(running.output.stderr).not.toContain('2 workers');
  }
});
