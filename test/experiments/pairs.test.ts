import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderReport, runMatch, runSweep, tuneRules } from 'prsi-sim';
import { expect, test } from 'vitest';
import { pairText, parsePairs } from '../../dist/src/host/plugins/pairs.js';
import { disagreementsIn } from '../../dist/src/report/kinds/sweep/pairs.js';
import { commandFor } from '../../dist/src/report/present.js';
import { abortAt, folderWith, timeless } from '../support/cli.js';
import { refusalOf, runHere, runJsonHere } from '../support/here.js';

const RUNNING = { seed: '1', inProcess: true };
const PAIRS = [
  ['greedy', 'random'],
  ['random', 'krejca'],
];
const SWEEP = { ...RUNNING, vary: { handSize: [4, 8] }, metrics: ['skillGap', 'unfinished'], games: 20_000 };

test.each([
  ['greedy/random, mcts / greedy,', ['greedy', 'random', 'mcts', 'greedy']],
  [
    'mcts:iterations=9,trust=0/mc:pass=true,trust=1,greedy/random',
    ['mcts:iterations=9,trust=0', 'mc:pass=true,trust=1', 'greedy', 'random'],
  ],
  ['./bots/a.ts/greedy,greedy/bots/b.js', ['./bots/a.ts', 'greedy', 'greedy', 'bots/b.js']],
  [
    'mcts:trust=0/./bots/a.ts,./a.ts:x=no/bots/b.js',
    ['mcts:trust=0', './bots/a.ts', './a.ts:x=no', 'bots/b.js'],
  ],
  ['mcts:trust=0 vs greedy,greedy/random', ['mcts:trust=0', 'greedy', 'greedy', 'random']],
  ['champion:weights=w/a.weights/greedy', ['champion:weights=w/a.weights', 'greedy']],
  ['exec:python3 a/b.py 1,2 vs greedy', ['exec:python3 a/b.py 1,2', 'greedy']],
])('the pairs %s are read, and written back', (text, specs) => {
  expect(parsePairs(text).flat()).toEqual(specs);
  for (const pair of parsePairs(text)) expect(parsePairs(pairText(pair))).toEqual([pair]);
});

test.each([
  ['--pairs greedy', 'as two strategies'],
  ['--pairs bots/a.ts/b.ts', '"A vs B"'],
  ['--pairs greedy/random --a mcts', 'not both'],
  ['--pairs greedy/random,Greedy/random', 'given twice'],
  ['--pairs mcts/greedy,greedy/random --vary a.trust=0,1', 'unknown option of greedy'],
  ['--vary cards', 'one entry of cards'],
  ['--vary cards.K=plain,skpi', 'Did you mean skip'],
  ['--vary cards.K=again --vary cards.king=skip', 'varied twice'],
  ['--vary preset=pub,faroan', 'Did you mean faraon'],
  [
    '--pairs greedy/random,champion/greedy --preset faraon',
    'drop the pair champion/greedy: champion was not',
  ],
])('sweep %s is refused', async (flags, message) => {
  expect(await refusalOf(`sweep --vary aceCounter --in-process ${flags}`)).toContain(message);
});

test('each pair gets the sweep that it would get alone, and every format says where they disagree @slow', async () => {
  const result = await runSweep({ ...SWEEP, games: 200_000, pairs: PAIRS });
  const alone = await Promise.all(PAIRS.map((players) => runSweep({ ...SWEEP, games: 200_000, players })));
  expect(result.levels).toEqual(alone.map(({ base, variants, skipped }) => ({ base, variants, skipped })));
  expect(timeless(result.matches)).toEqual(timeless(alone.flatMap(({ matches }) => matches)));
  expect(result).toMatchObject({ ...result.levels[0], players: alone[0].players });
  expect(disagreementsIn(result)).toMatchObject([
    { values: { handSize: 8 }, metric: 'skillGap', isOpposite: true },
  ]);
  for (const format of ['md', 'csv', 'html'])
    expect(await renderReport(result, format)).toMatch(
      /skill gap, in points, rises for greedy\/random .* but falls for random\/krejca/,
    );
  expect(await renderReport(result, 'svg')).toContain('handSize=8 ≠');
  expect(await renderReport(alone[0], 'md')).toContain('about these two players, greedy and random');
});

test('pairs that differ by chance alone agree', async () => {
  const result = await runSweep({ ...SWEEP, pairs: 'greedy/greedy,random/random' });
  expect(await renderReport(result, 'md')).toContain('No change clearly affects one pair differently');
});

test('pairs do not agree on a change that only one of them played', async () => {
  const result = await runSweep({
    ...SWEEP,
    pairs: 'greedy/random,champion/greedy',
    vary: { several: 'off,on' },
    games: 40,
  });
  expect(await renderReport(result, 'md')).toContain('cannot be compared');
});

test('variants that come to the same game get a warning', async () => {
  const rules = { recycle: 'flip', redSevenReturns: true };
  const sweepOf = (preset) => runSweep({ ...SWEEP, players: PAIRS[0], rules, vary: { preset }, games: 2 });
  expect((await sweepOf('standard,klein,pub')).warnings.join()).toContain(
    'preset=standard and preset=pub are the same game',
  );
  expect((await sweepOf('standard,klein')).warnings).toBeUndefined();
});

test('a sweep of pairs stops fairly, and resumes', async () => {
  const options = { ...SWEEP, pairs: PAIRS };
  const checkpoint = join(folderWith(), 'run.json');
  const { partial } = await abortAt(9000, runSweep, { ...options, checkpoint }).catch((error) => error);
  expect(new Set(partial.matches.map(({ games }) => games)).size).toBe(1);
  expect(timeless(await runSweep({ ...options, checkpoint }))).toEqual(timeless(await runSweep(options)));
});

test("presets vary under the user's changes, and a pair skips what it cannot play", async () => {
  const flags = '--pairs greedy/random,champion/greedy --vary preset=klein,faraon --games 20';
  const result = await runJsonHere(
    `sweep ${flags} --rule handSize=4 --rule aceCounter=no --seed 1 --in-process`,
  );
  const faraon = await runMatch({
    ...RUNNING,
    players: PAIRS[0],
    preset: 'faraon',
    rules: { handSize: 4, aceCounter: false },
    games: 20,
  });
  expect(timeless(result.matches[1])).toEqual(timeless({ ...faraon, warnings: undefined }));
  expect(result.levels.map(({ skipped }) => skipped.map(({ values }) => values))).toEqual([
    [],
    [{ preset: 'faraon' }],
  ]);
  expect(result.warnings.join()).toContain('aceCounter has no effect');
  const again = await runJsonHere(`${commandFor(result).replace('prsi-sim ', '')} --in-process`);
  expect(timeless(again)).toEqual(timeless(result));
});

test('a tuning with pairs meets its aims for all of them', async () => {
  const options = {
    ...RUNNING,
    vary: { handSize: '2..8' },
    aims: 'turns under 26, skill gap as large as possible',
    games: 16_000,
  };
  const best = ({ finalists }) => finalists[0].values.handSize;
  const result = await tuneRules({ ...options, pairs: 'greedy/random,random/krejca' });
  expect(best(await tuneRules({ ...options, players: PAIRS[0] }))).toBeGreaterThan(best(result));
  for (const { levels, meetsAims } of result.finalists)
    expect(levels.every(({ meanTurns }) => meanTurns.value <= 26)).toBe(meetsAims !== 'no');
  expect(await renderReport(result, 'html')).toContain('random/krejca');
});

test.each(['toml', 'json'])('tuned card effects are saved as %s, and read back', async (ending) => {
  const cwd = folderWith();
  const line = `tune rules --preset maumau --vary cards.K=draw8,again --aim turns=max --games 4000 --write new.${ending}`;
  const { finalists } = await runJsonHere(`${line} --seed 1 --in-process`, { cwd });
  expect(readFileSync(join(cwd, `new.${ending}`), 'utf8')).toContain('draw8');
  const { stdout, stderr } = await runHere(`rules --rules new.${ending} --json`, { cwd });
  expect([JSON.parse(stdout).chosen, stderr]).toEqual([finalists[0].rules, '']);
});
