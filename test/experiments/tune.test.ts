import { isDeepStrictEqual } from 'node:util';
import { runMatch, runSweep, tuneRules, tuneStrategy } from 'prsi-sim';
import { expect, test } from 'vitest';
import planted, { OPTIMUM } from '../../dist/bench/planted.js';
import { folderWith, runJson } from '../support/cli.js';

const RUN = { seed: '1', inProcess: true };

test('tune strategy recovers a planted optimum within its budget', async () => {
  const { tuned, confirmation, gamesPlayed, matches } = await tuneStrategy({
    strategy: planted,
    games: 300_000,
    ...RUN,
  });
  expect(Math.abs(tuned.options.x - OPTIMUM.x)).toBeLessThan(0.5);
  expect(Math.abs(tuned.options.y - OPTIMUM.y)).toBeLessThan(0.1);
  expect(tuned.options.style).toBe(OPTIMUM.style);
  expect(gamesPlayed).toBeLessThanOrEqual(300_000);
  expect(confirmation.gain.interval[0]).toBeGreaterThan(0.2);
  expect(matches[0].seed).not.toBe(RUN.seed);
});

test('the tuned strategy can be pasted, and scores what was confirmed', async () => {
  const against = ['greedy', 'krejca'];
  const result = await tuneStrategy({ strategy: 'random:pass=true', against, games: 20_000, ...RUN });
  expect(result.tuned.options).toEqual({ pass: false });
  const { games, seed } = result.matches[0];
  let wins = 0;
  for (const opponent of against)
    wins += (await runMatch({ ...RUN, players: [result.tuned.spec, opponent], games, seed })).players[0].wins;
  expect(result.confirmation.tuned.value).toBe(wins / (2 * games));
});

test('nothing to tune, and too small a budget, are refused', async () => {
  await expect(tuneStrategy({ strategy: 'greedy', ...RUN })).rejects.toThrow('nothing to tune');
  await expect(tuneStrategy({ strategy: 'random', games: 100, ...RUN })).rejects.toThrow('at least 683');
});

test("tune rules comes within the error bar of a sweep's best in far fewer games", async () => {
  const vary = { handSize: '2..7', sevenCounter: '', playAfterDraw: '', eightReverses: '' };
  const grid = { players: ['greedy', 'random'], vary, games: 12_000, ...RUN };
  const { variants } = await runSweep({ ...grid, seed: 'all', metrics: ['skillGap', 'meanTurns'] });
  const [best] = variants
    .filter(({ metrics }) => metrics.meanTurns.value < 21)
    .sort((a, b) => b.metrics.skillGap.value - a.metrics.skillGap.value);
  const { finalists, gamesPlayed } = await tuneRules({ ...grid, aims: 'under 21 turns, skill gap max' });
  const { metrics } = variants.find(({ values }) => isDeepStrictEqual(values, finalists[0].values));
  expect(finalists[0].meetsAims).toBe('yes');
  expect(metrics.meanTurns.value).toBeLessThan(21);
  expect(metrics.skillGap.value).toBeGreaterThan(best.metrics.skillGap.interval[0]);
  expect(gamesPlayed).toBeLessThan((48 * 12_000) / 4);
});

test('if nothing meets the aims the nearest is given, in a file that --rules reads', async () => {
  const cwd = folderWith();
  const line =
    'tune rules --a greedy --b random --aim "under 5 turns" --vary handSize=3..5 --games 4000 --seed 1 --in-process';
  const [nearest] = (await runJson(line, { cwd })).finalists;
  expect(nearest).toMatchObject({ values: { handSize: 3 }, meetsAims: 'no' });
  expect((await runJson('--rules tuned-rules.toml --games 2 --in-process', { cwd })).rules).toEqual(
    nearest.rules,
  );
});
