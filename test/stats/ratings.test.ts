import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreOf } from '../../dist/src/stats/elo.js';
import { jackknifeMargin } from '../../dist/src/stats/jackknife.js';
import { findCycles, fitRatings } from '../../dist/src/stats/ratings.js';

test('the fit recovers the ratings that gave the points', () => {
  const recovers = (elos) => {
    const mean = elos.reduce((sum, elo) => sum + elo) / elos.length;
    const points = elos.map((mine, i) =>
      elos.map((theirs, j) => (i === j ? 0 : 1e8 * scoreOf(mine - theirs))),
    );
    return fitRatings(points).every((rating, at) => Math.abs(rating - (elos[at] - mean)) < 0.01);
  };
  const elos = fc.array(fc.integer({ min: -400, max: 400 }), { minLength: 2, maxLength: 8 });
  fc.assert(fc.property(elos, recovers), { seed: 1 });
});

test('a chain of clean sweeps is finite and in order', () => {
  const order = [0, 1, 2, 3, 4];
  const ratings = fitRatings(order.map((i) => order.map((j) => (i < j ? 1e9 : 0))));
  expect(ratings.every(Number.isFinite)).toBe(true);
  expect(order.toSorted((a, b) => ratings[b] - ratings[a])).toEqual(order);
});

test.each([
  [['01', '12', '02'], []],
  [['01', '12', '20', '30'], [[0, 1, 2]]],
  [['01', '12', '23', '30'], [[0, 1, 2, 3]]],
])('the wins %j have the cycles %j', (wins, cycles) => {
  const players = [0, 1, 2, 3];
  expect(findCycles(players.map((i) => players.map((j) => wins.includes(`${i}${j}`))))).toEqual(cycles);
});

test("the jackknife of a mean is Student's interval", () => {
  const leftOut = [1, 2, 3, 4, 5].map((value) => (15 - value) / 4);
  expect(jackknifeMargin(leftOut)).toBeCloseTo(2.776 * Math.sqrt(2.5 / 5), 6);
});
