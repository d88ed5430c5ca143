import { join } from 'node:path';
import {
  checkHealth,
  createPlayer,
  createRng,
  moveText,
  parsePosition,
  renderReport,
  resolveRules,
  tuneRules,
  tuneStrategy,
} from 'prsi-sim';
import trick from 'prsi-sim/strategies/trick';
import { describe, expect, test } from 'vitest';
import { PRESET_NAMES } from '../../dist/src/engine/rules.js';
import { HABITS } from '../../dist/src/formats/constants.js';
import { parseRuleFile } from '../../dist/src/formats/rule-file.js';
import { commandFor, documentOf } from '../../dist/src/report/present.js';
import { abortAt, folderWith, runJson, timeless } from '../support/cli.js';
import { refusalOf } from '../support/here.js';

const run = { seed: '7', inProcess: true };
const LOCKS_UP = { handSize: 6, playAfterDraw: true, cards: { O: 'notLast', K: 'reverse' } };
/** Every other card keeps the turn and takes any card, so whoever is rid of their overs goes out at once. */
const OVERS_DECIDE = {
  handSize: 8,
  cards: { ...Object.fromEntries([...'789TUKA'].map((rank) => [rank, 'draw1+open'])), O: 'notLast' },
};

const harmsIn = ({ tables }) =>
  tables.flatMap(({ players, tricks }) =>
    tricks.flatMap(({ habit, harms }) => harms.map((harm) => `${players} ${habit} ${harm}`)),
  );

test('a health check tries every habit', () => expect(trick.options.habit.choices).toEqual(HABITS));

test.each([
  ['stall', 'hands 9H, ? ?; pile 8H', {}, 'draw'],
  ['stall', 'hands 9H 9L, ? ?; pile 8H', { voluntaryDraw: false }, '9H'],
  ['hoard', 'hands 9H 9L 9A 9B TL TA TB KL, ? ?; pile 8H', {}, 'draw'],
  ['hoard', 'hands 9H 9L 9A 9B TL TA TB KL KA, ? ?; pile 8H', {}, '9H'],
  ['saveAttacks', 'hands 9H KH, ? ?; pile 8H', { cards: { 9: 'skip' } }, 'KH'],
  ['attacksFirst', 'hands 9H KH, ? ?; pile 8H', { cards: { K: 'draw3' } }, 'KH'],
  ['oversFirst', 'hands 9H OB, ? ?; pile 8H', {}, 'OB:H'],
  ['neverAnswer', 'hands 7L 9H, ? ?; pile 7H; owed 2', {}, 'draw'],
  ['neverAnswer', 'hands 9H 9L, ? ?; pile 8H', {}, '9H'],
])('%s in "%s" under %j plays %s', (habit, position, changes, move) => {
  const rules = resolveRules(changes);
  const player = createPlayer(trick, { rules, rng: createRng('7'), options: { habit } });
  expect(moveText(player.choose(parsePosition(position, rules).view))).toBe(move);
});

test('it finds that stalling locks up three-player games @slow', async () => {
  const result = await checkHealth({ ...run, rules: LOCKS_UP, tableSizes: [3, 4], turnSeconds: 6 });
  expect(harmsIn(result)).toEqual(['3 stall unfinished']);
  const { verdict, details, caveats } = documentOf(result);
  expect(verdict).toMatch(
    /^A cheap trick breaks these rules: with 3 players, stalling leaves 2\.[0-4]% of the games unfinished/,
  );
  expect(details[0]).toMatch(/^Seats: with 3 players, unfair .* with 4 players, unfair/);
  expect(details[2]).toBe(
    'Length, at 6 s a turn: with 3 players, 33 turns, or 3.3 minutes; with 4 players, 41 turns, or 4.1 minutes.',
  );
  expect(caveats).toEqual([]);
});

test('it finds a habit that beats the grandmaster', async () => {
  const result = await checkHealth({ ...run, rules: OVERS_DECIDE, games: 2000 });
  expect(harmsIn(result)).toContain('2 oversFirst wins');
  expect(await renderReport(result, 'md')).toMatch(/playing overs first beats grandmaster by \d+/);
});

test('it finds a trick that makes games far longer', async () => {
  const rules = { players: 3, finish: 'places', handSize: 1 };
  expect(harmsIn(await checkHealth({ ...run, rules, games: 2000 }))).toContain('3 hoard longer');
});

test('where the last player pays, a game is unfinished until somebody is last', async () => {
  const result = await checkHealth({ ...run, rules: { players: 3, finish: 'places' }, games: 1000 });
  expect(result.tables[0].tricks[0].metrics.unfinished.value).toBeGreaterThan(0.15);
  expect(documentOf(result).details[0]).toContain('in last places');
});

test.each(PRESET_NAMES)('it raises no alarm under %s @slow', async (preset) => {
  const result = await checkHealth({ ...run, preset, tableSizes: '2..4' });
  expect(documentOf(result).verdict).toMatch(
    /^No cheap trick breaks these rules\. Stalling leaves \d+\.\d% of the 2-player games/,
  );
  expect(result.tables[0].seats).toBe('fair');
});

test('with few games it promises nothing', async () => {
  const result = await checkHealth({ ...run, preset: 'klein', games: 1000 });
  expect(documentOf(result).verdict).toMatch(
    /^No cheap trick clearly breaks these rules, but .* may\. More --games/,
  );
});

test('its command gives the same on two threads, and so does its checkpoint @slow', async () => {
  const options = { ...run, rules: LOCKS_UP, tableSizes: [3], against: 'mc:playouts=2', games: 1000 };
  const whole = timeless(await checkHealth(options));
  const line = commandFor(whole).replace('prsi-sim ', '');
  expect(timeless(await runJson(`${line} --threads 2`, { cwd: folderWith() }))).toEqual(whole);
  const checkpoint = join(folderWith(), 'run.json');
  const { partial } = await abortAt(9000, checkHealth, { ...options, checkpoint });
  expect(documentOf(partial).verdict).toBe('The check was cut short before it had an answer.');
  expect(await renderReport(partial, 'csv')).toContain('interrupted');
  expect(timeless(await checkHealth({ ...options, checkpoint }))).toEqual(whole);
});

test.each([
  ['--games 10', 'games must be at least 1000'],
  ['--table-sizes 7', 'a table size must be'],
  ['--against champion --preset maumau', 'champion'],
])('it refuses %s', async (flags, cause) => expect(await refusalOf(`health ${flags}`)).toContain(cause));

describe('a tuning of rules', () => {
  const options = { ...run, players: ['greedy', 'random'], aims: 'meanTurns=max', games: 4000 };

  test('checks its winner as the command would, and its page ends with those rules @slow', async () => {
    const tables = { rules: LOCKS_UP, tableSizes: [3, 4], games: 20_000 };
    const result = await tuneRules({ ...options, ...tables, vary: { handSize: [2, 6] } });
    expect(result.health.tables).toEqual((await checkHealth({ ...run, ...tables })).tables);
    const { details, steps } = documentOf(result);
    expect(details[0]).toMatch(/^A cheap trick breaks the first finalist: with 3 players, stalling/);
    const { preset, rules } = parseRuleFile('tuned.toml', steps[0].code.join('\n'));
    expect(resolveRules(rules, preset)).toEqual(resolveRules(LOCKS_UP));
    expect(await renderReport(result, 'md')).toMatch(
      /prsi-sim health --rules tuned.toml --table-sizes 3,4\n/,
    );
  });

  test('keeps its winner if it is stopped during the check, and goes on from there', async () => {
    const own = { ...options, vary: { handSize: [2, 3] } };
    const whole = timeless(await tuneRules(own));
    const checkpoint = join(folderWith(), 'run.json');
    const { partial } = await abortAt(whole.gamesPlayed + 1000, tuneRules, { ...own, checkpoint });
    expect(partial.finalists).toEqual(whole.finalists);
    expect(documentOf(partial).details[0]).toContain('cut short before cheap tricks were tried');
    expect(timeless(await tuneRules({ ...own, checkpoint }))).toEqual(whole);
  });
});

test.each([
  ['random:pass=true', 'Change pass from true to false.'],
  ['random', 'No option should change'],
])('the page of a tuning of %s ends with "%s"', async (strategy, advice) => {
  const page = await renderReport(await tuneStrategy({ ...run, strategy, games: 4000 }), 'html');
  expect(page.split('What next')[1]).toContain(advice);
  expect(page.split('What next')[1].replace(/<[^>]*>/g, '')).toContain(
    'prsi-sim review --a random --b greedy',
  );
});
