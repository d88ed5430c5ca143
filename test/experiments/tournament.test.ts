import { defineStrategy, runMatch, runTournament } from 'prsi-sim';
import { expect, test } from 'vitest';
import { standingsOf } from '../../dist/src/experiments/tournament/standings.js';
import { emptyTally } from '../../dist/src/sim/tally.js';

const run = (players, more = {}) =>
  runTournament({ players, games: 2000, seed: '1', inProcess: true, ...more });
const labels = ({ standings }) => standings.map(({ label }) => label);
const BASELINES = ['random', 'greedy', 'krejca'];

test('a round robin ranks the baselines, and its tables are ordinary matches', async () => {
  const result = await run(BASELINES);
  expect(labels(result)).toEqual(['greedy', 'random', 'krejca']);
  expect(result.standings.reduce((sum, { elo }) => sum + elo, 0)).toBeCloseTo(0, 6);
  const match = await runMatch({ players: ['random', 'greedy'], games: 2000, seed: '1', inProcess: true });
  expect(result.matches[0].players).toEqual(match.players);
  expect(result.cross[0][1].value).toBe(match.players[1].winRate);
  expect(result.cross[0][1].interval[0]).toBeCloseTo(match.players[1].interval[0], 10);
  expect(result.cycles).toEqual([]);
});

test('a gauntlet seats only the first against the rest', async () => {
  const result = await run(BASELINES, { gauntlet: true });
  expect(result.matches.map(({ players }) => players.map(({ label }) => label).join())).toEqual([
    'random,greedy',
    'random,krejca',
  ]);
  expect(result.cross[0][2]).toBeNull();
});

test.each([
  [3, 20],
  [4, 15],
  [5, 6],
  [6, 1],
])('tables of %d @cases', async (players, tables) => {
  const field = [...Array(5).fill('random'), 'greedy'];
  const result = await run(field, { rules: { players }, games: 6000 / tables });
  expect(result.matches).toHaveLength(tables);
  expect(labels(result)[0]).toBe('greedy');
  expect(new Set(labels(result)).size).toBe(6);
  expect(result.cross[0][1].value).toBeGreaterThan(0.5);
  expect(result.cross[0][1].value + result.cross[1][0].value).toBeCloseTo(1, 10);
});

test('a clean sweep has finite ratings with width', async () => {
  const quitter = defineStrategy({ name: 'quitter', create: () => ({ choose: () => -1 }) });
  const { standings, matches } = await run([quitter, 'greedy'], { games: 100, onFault: 'forfeit' });
  expect(matches[0].players[1].wins).toBe(100);
  const [{ elo, interval }] = standings;
  expect(2 * elo).toBeCloseTo(400 * Math.log10(100.5 / 0.5), 6);
  expect(interval[1] - interval[0]).toBeGreaterThan(100);
  expect(interval.every(Number.isFinite)).toBe(true);
});

const entrants = [...'abc'].map((label) => ({ strategy: label, label }));
const TABLES = [
  [0, 1],
  [0, 2],
  [1, 2],
];
const deals = (won, lost) => ({
  ...emptyTally(2),
  deals: won + lost,
  wins: [2 * won, 2 * lost],
  seatWins: [won + lost, won + lost],
  pairs: [lost, 0, 0, 0, won],
});

test('a cycle is named only when each of its wins is clear', () => {
  const cyclesOf = (won, lost) =>
    standingsOf(entrants, TABLES, [[deals(won, lost)], [deals(lost, won)], [deals(won, lost)]]).cycles;
  const [cycle, ...others] = cyclesOf(70, 30);
  expect('abcab').toContain(cycle.join(''));
  expect([cycle.length, others]).toEqual([3, []]);
  expect(cyclesOf(52, 48)).toEqual([]);
});

test('a tournament cut short in its first table rates only those two, and not too surely', () => {
  const { standings } = standingsOf(entrants, TABLES, [[deals(5000, 5000)], [], []]);
  expect(labels({ standings }).toSorted()).toEqual(['a', 'b']);
  // 10,000 coin flips leave 6.8 Elo of doubt between the two, and each rating takes half.
  expect(standings[0].interval[1]).toBeGreaterThan(3.3);
});

test('too few strategies and too many tables are refused', async () => {
  await expect(run(['greedy'])).rejects.toThrow('at least 2 strategies');
  await expect(run(Array(40).fill('greedy'), { rules: { players: 6 } })).rejects.toThrow('2000 tables');
});
