import { join } from 'node:path';
import { InputError, RunError, runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';
import { quickPlugin } from '../support/bots.js';
import { folderWith, runJson, timeless } from '../support/cli.js';

const players = ['greedy', 'random'];

test('runMatch gives what the command gives, and reports progress', async () => {
  const seen = [];
  const result = await runMatch({ players, games: 1000, seed: '7', onProgress: (step) => seen.push(step) });
  expect(timeless(result)).toEqual(timeless(await runJson('--a greedy --b random --games 1000 --seed 7')));
  expect(seen[0]).toEqual({ games: 0, total: 1000, resumed: 0 });
  expect(seen.at(-1).games).toBe(1000);
});

test.each([
  ['100000', 100_000],
  ['100_000', 100_000],
  ['100k', 100_000],
  ['1e6', 1e6],
  ['2M', 2e6],
  ['1e12', 1e12],
  [3, 4],
])('%s games are %d', async (games, expected) => {
  const controller = new AbortController();
  const onProgress = ({ total }) => {
    expect(total).toBe(expected);
    controller.abort();
  };
  const running = runMatch({ players, games, inProcess: true, signal: controller.signal, onProgress });
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
});

test('an abort carries the games so far, which are the first games of the run', async () => {
  const controller = new AbortController();
  const onProgress = ({ games }) => games > 100 && controller.abort();
  const error = await runMatch({
    players,
    games: 1e12,
    seed: '7',
    signal: controller.signal,
    onProgress,
  }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(RunError);
  expect(error.name).toBe('AbortError');
  const whole = await runMatch({ players, games: error.partial.games, seed: '7', inProcess: true });
  expect(timeless(error.partial)).toEqual({ ...timeless(whole), partial: true });
  await expect(runMatch({ players, signal: controller.signal })).rejects.toMatchObject({
    name: 'AbortError',
  });
});

test('intervals have width for two games, a clean sweep and identical bots', async () => {
  const choose = (view) => (view.canPass ? view.pass : view.legalMoves()[0]);
  const passer = { name: 'passer', create: () => ({ choose }) };
  const matches = [
    { players, games: 2 },
    { players: ['greedy', passer], games: 100 },
    { players: ['greedy', 'greedy'], games: 100 },
  ];
  for (const match of matches) {
    const result = await runMatch({ ...match, seed: '7', inProcess: true });
    for (const { winRate, interval } of result.players) {
      const steps = [0, interval[0], winRate, interval[1], 1];
      expect(steps).toEqual(steps.toSorted((a, b) => a - b));
      expect(interval[1] - interval[0]).toBeGreaterThan(0.01);
    }
  }
});

test.each([
  [undefined, /expected options/],
  [{}, /name the players/],
  [{ players, game: 5 }, /unknown option "game"\. Did you mean games\?/],
  [{ players, games: 1e12 + 1 }, /from 1 to 1000000000000/],
  [{ players, games: '100,000' }, /Write 100000 or 100k/],
  [{ players, seed: '' }, /seed must be/],
  [{ players, onFault: 'ignore' }, /stop or forfeit/],
  [{ players: Array(7).fill('greedy') }, /at most 6/],
  [{ players, inProcess: true, threads: 2 }, /one thread/],
  [{ players: [{ name: 'x' }] }, /this is no strategy/],
])('the options %j are refused', async (options, message) => {
  const error = await runMatch(options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

// Node aborts the process if a thread is stopped while it requires an ES module.
test('a worker thread imports its code', async () => {
  const required = "Object.keys(require('node:module')._cache).join()";
  const folder = folderWith({ 'bot.cjs': quickPlugin(`caveat: ${required}.match(/threads.\\w+/g).join(),`) });
  const { warnings } = await runMatch({ players: [join(folder, 'bot.cjs'), 'greedy'], games: 2, threads: 1 });
  expect(warnings.join()).toMatch(/^mine threads.entry \(/);
});
