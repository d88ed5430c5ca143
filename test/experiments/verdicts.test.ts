// A verdict says only what was played.
import { runMatch, runSeries, runSweep, runTournament, tuneRules } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { readAims } from '../../dist/src/experiments/tune/aims.js';
import { byDistance, rankBy, tiedWithFirst } from '../../dist/src/experiments/variants/ranking.js';
import { documentOf } from '../../dist/src/report/present.js';
import { abortAt } from '../support/cli.js';

const players = ['greedy', 'random'];
const FOUR = ['greedy', 'random', 'krejca', 'ace-first'];

describe('a run of 100 million games that is stopped early', () => {
  const options = { games: 1e8, seed: '7', threads: 1 };

  test.each([60, 50_000])('after %d has played every table of a tournament equally', async (games) => {
    const { partial } = await abortAt(games, runTournament, { ...options, players: FOUR });
    const played = partial.matches.map((match) => match.games);
    expect(played).toEqual(Array(6).fill(played[0]));
    expect(6 * played[0]).toBeGreaterThanOrEqual(0.6 * games);
    for (const { elo } of partial.standings) expect(Math.abs(elo)).toBeLessThan(400);
  });

  test('within its first tables ranks nobody, and rates only those who played', async () => {
    const { partial } = await abortAt(1, runTournament, { ...options, players: FOUR });
    expect(partial.standings.map(({ label }) => label).sort()).toEqual(players);
    expect(partial.standings[0].elo).toBeCloseTo(-partial.standings[1].elo);
    expect(documentOf(partial).verdict).toContain('there is no ranking yet');
  });

  test('has played every variant of a sweep equally', async () => {
    const { partial } = await abortAt(20_000, runSweep, {
      ...options,
      players,
      vary: { handSize: '2..7', aceCounter: '' },
    });
    expect(partial.matches.map((match) => match.games)).toEqual(Array(12).fill(partial.matches[0].games));
  });
});

test('a gauntlet calls each pairing as a match does, and gives its interval', async () => {
  const options = { games: 3000, seed: '1' };
  const match = await runMatch({ ...options, players: ['ace-first', 'greedy'] });
  const gauntlet = await runTournament({
    ...options,
    players: ['ace-first', 'greedy', 'random', 'ace-first'],
    gauntlet: true,
  });
  const { verdict, tables, notes } = documentOf(gauntlet);
  expect(match.best).toBe(1);
  expect(verdict).toBe(
    'ace-first #1 is better than random; worse than greedy; too close to call against ace-first #4.',
  );
  expect(tables[0].rows[0]).toEqual(['greedy', 'worse', ...documentOf(match).tables[0].rows[0].slice(3)]);
  expect(notes[0]).toContain('stricter');
});

describe('tuning rules', () => {
  const reading = (value, margin) => ({ value, interval: [value - margin, value + margin] });
  const variant = (turns, seat) => ({
    metrics: { meanTurns: reading(turns, 0.2), seatAdvantage: reading(seat / 100, 0.003) },
    meetsAims: 'no',
  });

  test('counts a slight miss of a small limit as near', () => {
    const aims = readAims('20 to 40 turns, seat advantage under 0.5');
    const [long, near, unfair] = [variant(53, 0.2), variant(38, 0.8), variant(22, 2)];
    expect(rankBy(aims, [unfair, near, long], 0)[0]).toBe(long);
    expect(byDistance(aims, [long, near, unfair])([unfair, long, near], 1)[0]).toBe(near);
    const twin = variant(30, 0.9);
    expect(tiedWithFirst(aims, [near, long, twin, unfair])).toEqual([twin]);
  });

  test('races again for the nearest when no variant meets the aims @slow', async () => {
    const aims = 'under 30 turns, seat advantage under 0.01';
    const result = await tuneRules({
      players,
      aims,
      vary: { handSize: '2..8', sevenPenalty: '' },
      games: 8000,
      seed: '1',
    });
    expect(result.finalists[0].metrics.meanTurns.value).toBeLessThan(30);
    expect(documentOf(result).notes.join()).toContain('Distance from the aims');
  });

  test('does not take a game that nobody wins for a fair one', async () => {
    const vary = { maxTurns: [1, 2, 300] };
    const { finalists } = await tuneRules({
      players,
      aims: 'seat advantage under 0.1',
      vary,
      games: 4000,
      seed: '1',
    });
    expect(finalists[0].values).toEqual({ maxTurns: 300 });
    expect(finalists.map(({ meetsAims, isLevel }) => [meetsAims, isLevel])).toEqual(
      Array(3).fill(['no', undefined]),
    );
  });

  test('calls level finalists a tie', async () => {
    const result = await tuneRules({
      players,
      aims: 'skill gap max',
      vary: { maxTurns: '60..64' },
      games: 4000,
      seed: '1',
    });
    expect(result.finalists.map(({ isLevel }) => isLevel)).toEqual([undefined, true, true, true, true]);
    expect(documentOf(result).verdict).toMatch(/^It is a tie between 5 variants/);
  });

  test('points from the first seat to the spread over all, which it can aim at @slow', async () => {
    const options = { players, rules: { players: 4 }, vary: { handSize: [6] }, games: 100_000, seed: '1' };
    const first = await tuneRules({ ...options, aims: 'seat advantage under 2' });
    const all = await tuneRules({ ...options, aims: 'seat spread under 2' });
    const rates = all.matches[0].seats.map(({ winRate }) => winRate);
    expect([first, all].map(({ finalists }) => finalists[0].meetsAims)).toEqual(['yes', 'no']);
    expect(all.finalists[0].metrics.seatSpread.value).toBeCloseTo(
      Math.max(...rates) - Math.min(...rates),
      10,
    );
    expect([first, all].map((result) => documentOf(result).caveats)).toEqual([
      [expect.stringContaining('seat spread')],
      [],
    ]);
  });
});

test('the interval of the seat spread holds the truth, also where the seats are nearly equal @slow', async () => {
  const spreadOf = async (games, seed) =>
    (
      await runSweep({
        players,
        rules: { players: 4 },
        vary: { handSize: [4] },
        metrics: ['seatSpread'],
        games,
        seed,
        threads: 1,
      })
    ).base.seatSpread;
  const { value: truth } = await spreadOf(400_000, 'truth');
  let held = 0;
  for (let run = 0; run < 60; run++) {
    const [low, high] = (await spreadOf(1600, `run ${run}`)).interval;
    held += Number(low <= truth && truth <= high);
  }
  expect(held).toBeGreaterThanOrEqual(54);
});

test('a series says that its games were cut off', async () => {
  const result = await runSeries({
    players,
    series: 'winner-fewer',
    rules: { maxTurns: 8 },
    count: 2,
    seed: '1',
  });
  expect(documentOf(result).caveats.join()).toContain('cut off at maxTurns=8');
});

test("a sweep says under which rules the champion's network is another", async () => {
  const { warnings } = await runSweep({
    players: ['champion', 'greedy'],
    vary: { maxTurns: [299, 300] },
    games: 4,
    inProcess: true,
  });
  expect(warnings).toEqual([
    expect.stringMatching(/^champion plays its general network.*\(rules: standard, maxTurns=299\)\.$/),
  ]);
});
