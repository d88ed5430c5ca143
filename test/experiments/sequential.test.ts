import { runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';
import { falseVerdicts } from '../../dist/bench/trials.js';
import { readBounds } from '../../dist/src/experiments/match/sequential.js';
import { readTime } from '../../dist/src/experiments/match/time-limit.js';
import { runHere } from '../support/here.js';

const run = (players, sprt, more = {}) => runMatch({ players, sprt, seed: '1', inProcess: true, ...more });

test.each([
  [['greedy', 'ace-first'], 'better'],
  [['ace-first', 'greedy'], 'not-better'],
])('%j is %s, at the first look past a threshold', async (players, verdict) => {
  const { sprt, games } = await run(players, true);
  expect(sprt.verdict).toBe(verdict);
  expect(sprt.path.filter(([, llr]) => Math.abs(llr) > Math.log(19))).toEqual([[games, expect.any(Number)]]);
});

test.each([
  [{}, 'not-better'],
  [{ elo0: -5, elo1: 5 }, 'not-better'],
  [{ elo0: -5, elo1: 0 }, 'better'],
  [{ model: 'normalized' }, 'not-better'],
  [{ model: 'normalized', elo0: -5, elo1: 5 }, 'not-better'],
  [{ model: 'normalized', elo0: -5, elo1: 0 }, 'better'],
])('a copy of the same bot stops the test %j', async (bounds, verdict) => {
  const { sprt, elo, games } = await run(['greedy', 'greedy'], bounds, { games: 100_000 });
  expect(elo.pairs).toEqual([0, 0, games / 2, 0, 0]);
  expect(sprt.verdict).toBe(verdict);
});

test('games is a cap', async () => {
  const result = await run(['greedy', 'ace-first'], true, { games: 100 });
  expect(result).toMatchObject({ games: 100, sprt: { verdict: 'undecided', maxGames: 100 } });
});

test('bounds in the wrong order are refused', async () => {
  await expect(run(['greedy', 'random'], { elo0: 5, elo1: 0 })).rejects.toThrow('must be below');
});

test.each([
  [['greedy', 'random', 'krejca'], {}, 'better'],
  [['random', 'greedy', 'krejca'], {}, 'not-better'],
  // Only B counts, however strong the third is.
  [['ace-first', 'random', 'greedy', 'greedy'], { model: 'points', elo0: 0, elo1: 1 }, 'better'],
  [['greedy', 'greedy', 'random'], { model: 'normalized', elo0: -10, elo1: 0 }, 'better'],
])('at the table %j with %j, A is %s', async (players, bounds, verdict) => {
  const { sprt, games } = await run(players, bounds);
  expect(sprt.verdict).toBe(verdict);
  expect((games / players.length) % (players.length === 3 ? 2 : 6)).toBe(0);
});

test('a lead in points is that of the same lead in Elo', async () => {
  const points = 100 * (2 / (1 + 10 ** (-5 / 400)) - 1);
  const [inElo, inPoints] = await Promise.all(
    [{}, { model: 'points', elo0: 0, elo1: points }].map((bounds) => run(['greedy', 'ace-first'], bounds)),
  );
  expect(inPoints.games).toBe(inElo.games);
  expect(inPoints.sprt.llr).toBeCloseTo(inElo.sprt.llr, 6);
});

test('an undecided test says about how many more games it needs @slow', async () => {
  const players = ['greedy', 'ace-first'];
  const bounds = { elo0: 12, elo1: 17 };
  const seeds = Array.from({ length: 40 }, (_, seed) => `left ${seed}`);
  let [said, taken] = [0, 0];
  for (const seed of seeds) {
    const { gamesLeft } = (await run(players, bounds, { seed, games: 4000 })).sprt;
    const { games } = await run(players, bounds, { seed });
    if (gamesLeft && games > 4000) [said, taken] = [said + gamesLeft, taken + games - 4000];
  }
  expect(said / taken).toBeGreaterThan(0.5);
  expect(said / taken).toBeLessThan(2);
});

test('progress has the evidence, its limits and the games left', async () => {
  const seen = [];
  await run(['greedy', 'ace-first'], true, { onProgress: ({ test }) => test?.gamesLeft && seen.push(test) });
  expect(seen.at(-1).thresholds).toEqual(
    [Math.log(0.05 / 0.95), Math.log(19)].map((end) => expect.closeTo(end)),
  );
  expect(seen.at(-1).llr).toBeGreaterThan(2);
  expect(seen.at(-1).gamesLeft).toBeLessThan(seen[0].gamesLeft);
});

test.each([
  ['--a greedy --b random --require better', 0],
  ['--a random --b greedy --require better', 3],
  ['--a greedy --b greedy --require better', 3],
  ['--a greedy --b greedy --require Not-Worse', 0],
  ['--a random --b greedy --require not-worse', 3],
  ['--a greedy --b random --require better --games 20', 3],
  ['--a greedy --b greedy --require not-worse --points -1..0', 0],
  ['--a random --b greedy', 0],
  ['--a greedy --b random --require best', 2],
  ['--a greedy --b random --points 0..1 --elo1 3', 2],
  ['--a greedy --b random --time soon', 2],
])('%s exits with %i', async (flags, status) => {
  expect((await runHere(`${flags} --sprt --seed 1 --in-process`)).status).toBe(status);
});

test('a time limit is no interruption, is flagged, and fails a gate that is undecided', async () => {
  const line =
    '--a greedy --b ace-first --sprt --elo1 0.000001 --time 1s --require better --seed 1 --in-process --json';
  const { status, stdout } = await runHere(line);
  const result = JSON.parse(stdout);
  expect(status).toBe(3);
  expect(result).toMatchObject({
    outOfTime: true,
    sprt: { verdict: 'undecided', gamesLeft: expect.any(Number) },
  });
  expect(result.partial).toBeUndefined();
});

test.each([
  ['10m', 600],
  [' 1H 30 min ', 5400],
  ['1.5h', 5400],
  ['90', 90],
  [0.5, 0.5],
])('the time %j is %d seconds', (given, seconds) => expect(readTime(given)).toBe(seconds));

test.each(['', '10ms', '-1', '1,5h', '0s', '99d'])('the time %j is refused', (given) => {
  expect(() => readTime(given)).toThrow('time');
});

test('the error rates hold at a larger table @slow', async () => {
  for (const bound of ['elo0', 'elo1']) {
    const wrong = await falseVerdicts(readBounds({ elo1: 20 }), bound, 0.5, 1000, { seats: 4, margin: 2 });
    expect(wrong).toBeGreaterThan(0.025);
    expect(wrong).toBeLessThan(0.068);
  }
});
