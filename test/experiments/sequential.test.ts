import { runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';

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

test('three players, and bounds in the wrong order, are refused', async () => {
  await expect(run(['greedy', 'random', 'random'], true)).rejects.toThrow('needs two players');
  await expect(run(['greedy', 'random'], { elo0: 5, elo1: 0 })).rejects.toThrow('must be below');
});
