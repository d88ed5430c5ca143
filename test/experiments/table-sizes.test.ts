import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderReport, runSweep, tuneRules } from 'prsi-sim';
import { expect, test } from 'vitest';
import { readAims } from '../../dist/src/experiments/tune/aims.js';
import { commandFor } from '../../dist/src/report/present.js';
import { folderWith, timeless } from '../support/cli.js';
import { refusalOf, runHere, runJsonHere } from '../support/here.js';

const RUNNING = { players: ['greedy', 'random'], seed: '1', inProcess: true };
const SWEEP = { ...RUNNING, vary: { handSize: [3, 8] }, games: 600 };

test('each size gets the sweep that it would get alone, and the printed command repeats it', async () => {
  const result = await runSweep({ ...SWEEP, tableSizes: '3..4', rules: { players: 6 } });
  const alone = await Promise.all([3, 4].map((players) => runSweep({ ...SWEEP, rules: { players } })));
  expect(result.levels).toEqual(alone.map(({ base, variants, skipped }) => ({ base, variants, skipped })));
  const page = await renderReport(result, 'md');
  expect(page).toContain('base rules: standard, for 3 and 4 players');
  expect(page).toContain('Skipped handSize=8 for 4 players: players × handSize is at most');
  expect(await renderReport(result, 'csv')).toMatch(/base,4,seatSpread,.*"standard, players=4"/);
  const again = await runJsonHere(`${commandFor(result).replace('prsi-sim ', '')} --in-process`);
  expect(timeless(again)).toEqual(timeless(result));
});

test('every pair plays every size', async () => {
  const pairs = 'greedy/random,krejca/greedy';
  const result = await runSweep({ ...SWEEP, players: undefined, pairs, tableSizes: [3, 2] });
  const lineups = result.matches.map(({ players }) => players.map(({ label }) => label[0]).join(''));
  expect([...new Set(lineups)]).toEqual(['gr', 'grr', 'kg', 'kgg']);
  expect(await renderReport(result, 'md')).toContain('krejca/greedy with 3 players');
});

test('only a table of three or more adds the seat spread, and only to the usual metrics', async () => {
  const addedBy = async (options) => (await runSweep({ ...SWEEP, games: 60, ...options })).addedMetrics;
  expect(await addedBy({})).toBeUndefined();
  expect(await addedBy({ vary: { players: [2, 3] } })).toEqual(['seatSpread']);
  expect(await addedBy({ tableSizes: [3], metrics: ['skillGap'] })).toBeUndefined();
});

test('a tuning goes by the worst size, and its rule file names no size', async () => {
  const cwd = folderWith();
  const flags =
    'tune rules --vary handSize=2,4,8 --table-sizes 2,4 --aim turns>20 --aim fairest --games 4000';
  for (const name of ['t.toml', 't.json']) {
    const path = join(cwd, name);
    const { aims, finalists, skipped } = await runJsonHere(`${flags} --seed 1 --in-process --write ${path}`);
    expect(aims[1].text).toBe('seatSpread=min');
    expect(skipped).toEqual([{ values: { handSize: 8 }, reason: expect.stringContaining('with 4 players') }]);
    const short = finalists.find(({ values }) => values.handSize === 2);
    expect(short.levels.map(({ meanTurns }) => meanTurns.value < 20)).toContain(true);
    expect(short.meetsAims).toBe('no');
    expect(readFileSync(path, 'utf8')).not.toMatch(/^\W*players/m);
    expect((await runHere(`rules --rules ${path}`)).stdout).toContain('Your rules');
  }
});

test('a tuning that picks one size says how to suit them all', async () => {
  const result = await tuneRules({ ...RUNNING, vary: { players: '3,4' }, aims: 'fair', games: 4000 });
  expect(await renderReport(result, 'md')).toContain('use --table-sizes 3,4');
});

test.each([
  ['fair', 'seatAdvantage<2', 'seatSpread<2'],
  ['Fair  within 1.5 points', 'seatAdvantage<1.5', 'seatSpread<1.5'],
  ['fairness under 0.5', 'seatAdvantage<0.5', 'seatSpread<0.5'],
  ['as fair as possible', 'seatAdvantage=min', 'seatSpread=min'],
  ['seat advantage under 1', 'seatAdvantage<1', 'seatAdvantage<1'],
])('"%s" is %s for two, and %s for more', (typed, ...texts) => {
  expect([false, true].map((isCrowded) => readAims(typed, isCrowded)[0].text)).toEqual(texts);
});

test.each([
  ['--table-sizes 3,7', 'a table size must be a whole number from 2 to 6'],
  ['--table-sizes 3,4 --vary players=2,3', 'drop --vary players'],
  ['--table-sizes 2,3 --a greedy --b greedy --c random', 'too many for a table of 2'],
  ['--table-sizes 3,6 --rule handSize=6', 'drop the table size 6: players × handSize'],
])('sweep %s is refused', async (flags, message) => {
  expect(await refusalOf(`sweep --vary aceCounter --in-process ${flags}`)).toContain(message);
});
