import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { runMatch, runSweep, tuneRules, tuneStrategy } from 'prsi-sim';
import { expect, test } from 'vitest';
import planted, { OPTIMUM } from '../../dist/bench/planted.js';
import { documentOf } from '../../dist/src/report/present.js';
import { folderWith, runJson } from '../support/cli.js';

const RUN = { seed: '1', inProcess: true };

test('tune strategy recovers a planted optimum within its budget @slow', async () => {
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

test("tune rules comes within the error bar of a sweep's best in far fewer games @slow", async () => {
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

test('if nothing meets the aims the nearest is given, in a file that --rules reads @slow', async () => {
  const cwd = folderWith();
  const line =
    'tune rules --a greedy --b random --aim "under 5 turns" --vary handSize=3..5 --games 4000 --seed 1 --in-process';
  const [nearest] = (await runJson(line, { cwd })).finalists;
  expect(nearest).toMatchObject({ values: { handSize: 3 }, meetsAims: 'no' });
  expect((await runJson('--rules tuned-rules.toml --games 2 --in-process', { cwd })).rules).toEqual(
    nearest.rules,
  );
  expect(readFileSync(join(cwd, 'tuned-rules.toml'), 'utf8')).toMatch(
    /^# Aim meanTurns<5: not met, with mean length 16/m,
  );
});

const BASELINES = { players: ['greedy', 'random'], ...RUN };
const handSizesOf = ({ finalists }) => finalists.map(({ values }) => values.handSize);

test('the most skilful rules are the same whoever is named first @slow', async () => {
  const options = { ...BASELINES, vary: { handSize: '1..8' }, aims: 'skill gap max', games: 20_000 };
  const forwards = await tuneRules(options);
  const backwards = await tuneRules({ ...options, players: ['random', 'greedy'] });
  expect([forwards.stronger, backwards.stronger]).toEqual([[0], [1]]);
  expect(handSizesOf(backwards)[0]).toBe(8);
  expect(backwards.finalists).toEqual(forwards.finalists);
  expect(documentOf(backwards).notes.join()).toContain("greedy's win rate less random's");
});

test("the manual's example plays on until it knows that its favourite misses the limit @slow", async () => {
  const result = await tuneRules({
    ...BASELINES,
    vary: { handSize: '', greenKing: '', sevenPenalty: '' },
    aims: 'seat advantage under 0.5 points, 20 to 30 turns, skill gap as large as possible',
  });
  const at = result.finalists.findIndex(({ values }) =>
    isDeepStrictEqual(values, { handSize: 4, greenKing: 'draw', sevenPenalty: 2 }),
  );
  expect([result.finalists[at].meetsAims, result.matches[at].games]).toEqual(['no', 400_000]);
  expect(documentOf(result).verdict).toContain('No variant was found that meets the aims');
});

test('a limit stays in doubt only once its budget is spent, and a sure variant then comes first', async () => {
  // Four cards make for 19.4 turns.
  const options = { ...BASELINES, aims: 'under 19.5 turns, skill gap max', games: 4000 };
  const alone = await tuneRules({ ...options, vary: { handSize: [4] } });
  expect([alone.finalists[0].meetsAims, alone.matches[0].games]).toEqual(['probably', 64_000]);
  expect(documentOf(alone).verdict).toMatch(/^No variant surely meets .* 64,000 games .* meanTurns<19.5\.$/);
  const result = await tuneRules({ ...options, vary: { handSize: [8, 5, 4, 2] } });
  expect(handSizesOf(result)).toEqual([2, 4, 5, 8]);
  expect(result.finalists.map(({ meetsAims }) => meetsAims)).toEqual(['yes', 'probably', 'no', 'no']);
});

test('a near miss of a small limit ranks above a clear failure of a large one', async () => {
  const result = await tuneRules({
    ...BASELINES,
    vary: { handSize: [4, 8], maxTurns: [80, 1000] },
    aims: 'under 25 turns, unfinished under 0.2%',
    games: 20_000,
  });
  expect(result.finalists.map(({ values, meetsAims }) => [values, meetsAims]).slice(0, 2)).toEqual([
    [{ handSize: 4, maxTurns: 1000 }, 'yes'],
    [{ handSize: 4, maxTurns: 80 }, 'no'],
  ]);
});

test.each(['7,8', '2..8'])('variants with the same games take one place (handSize=%s)', async (handSize) => {
  const result = await tuneRules({
    ...BASELINES,
    vary: { handSize, maxTurns: '999,1000' },
    aims: 'turns max',
    games: 4000,
  });
  expect(handSizesOf(result)).toEqual(handSize === '7,8' ? [8, 7] : [8, 7, 6, 5, 4]);
  expect(result.finalists[0]).toMatchObject({
    values: { maxTurns: 1000 },
    twins: [{ handSize: 8, maxTurns: 999 }],
  });
  expect(documentOf(result).verdict).toBe('The best variant found is handSize=8 maxTurns=1000.');
  expect(documentOf(result).facts.filter((fact) => fact.includes('stands for'))).toEqual([
    expect.stringContaining('The first also stands for handSize=8 maxTurns=999.'),
  ]);
});
