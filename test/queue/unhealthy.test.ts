import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, lacks, ROOT, run } from '../support/cli.js';
import { WITHOUT_SIMD } from '../support/kernel.js';
import {
  gatedMatch,
  localMatch,
  openDatabase,
  says,
  serve,
  startWorker,
  watchedMatch,
} from '../support/queue.js';

const HOST = `the worker on ${hostname()}`;

/** A copy of the product, and a way to spoil the code that its threads start from. */
function spoilable() {
  const folder = folderWith();
  for (const name of ['package.json', 'dist/src', 'dist/strategies'])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  const spoil = () =>
    writeFileSync(
      join(folder, 'dist/src/run/threads/worker.js'),
      'export default () => { throw new Error("spoilt"); };',
    );
  return { cli: join(folder, 'dist/src/cli/main.js'), spoil };
}

/** A healthy worker is held in another run's batch until the unhealthy one has met this run's jobs. */
async function expectRescue({ url }, options, warning) {
  const gated = await gatedMatch(url);
  const healthy = await gated.worker();
  gated.client('--games 8');
  await healthy.midBatch();
  const beside = watchedMatch({ ...options, queue: url });
  await beside.tells(warning);
  healthy.release();
  expect(await beside.result).toEqual(await localMatch(options));
}

describe.skipIf(lacks('redis-server'))('a worker', () => {
  test('says that it has passed its test', async () => {
    const news = [];
    await serve(await openDatabase(), { news });
    expect(news[0]).toBe('Self-test: the kernel plays the right games, and every strategy starts.');
    expect(news[1]).toContain(`host ${hostname()}`);
  });

  test('without SIMD plays in TypeScript, and leaves the trained players to others', async () => {
    const redis = await openDatabase();
    const worker = await startWorker(redis.url, '', { node: [WITHOUT_SIMD[0]] });
    expect(worker.output.stderr).toMatch(/Self-test: .*SIMD.*TypeScript.*\nSelf-test: champion: .*SIMD/);
    const plain = { players: ['greedy', 'mcts:iterations=5'], games: 100, seed: '1' };
    expect(await watchedMatch({ ...plain, queue: redis.url }).result).toEqual(await localMatch(plain));

    const trained = { ...plain, players: ['champion', 'greedy'] };
    const alone = watchedMatch({ ...trained, queue: redis.url });
    await expect(alone.result).rejects.toThrow(new RegExp(`^champion: .*SIMD.*${HOST}`));

    await expectRescue(redis, trained, `Other workers must play champion: ${HOST} cannot start it`);
  });

  test('whose threads fail leaves its batches to others, and does not start again', async () => {
    const redis = await openDatabase();
    const { cli, spoil } = spoilable();
    const broken = await startWorker(redis.url, '', { cli });
    spoil();
    const options = { players: ['greedy', 'random'], games: 2000, seed: '1' };
    const alone = watchedMatch({ ...options, queue: redis.url });
    await expect(alone.result).rejects.toThrow(new RegExp(`${HOST} failed to play it: .*spoilt`));
    await says(broken, 'spoilt');

    await expectRescue(redis, options, `${HOST} failed to play it`);

    const { status, stderr } = await run(`worker --queue ${redis.url}`, { cli });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*will not serve: .*spoilt\n$/)]);
  });

  test.skipIf(process.platform === 'win32')("that lacks a bot's interpreter says so", async () => {
    const { url } = await openDatabase();
    const options = { cwd: folderWith({ 'bot.cjs': '' }), env: { PATH: '' } };
    const { output } = await startWorker(url, '--allow "exec:node bot.cjs"', options);
    expect(output.stderr).toMatch(/Self-test: .*bot\.cjs/);
  });
});
