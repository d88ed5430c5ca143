import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eloDifference } from '../../dist/src/stats/elo.js';
import { quantile, shareInterval } from '../../dist/src/stats/intervals.js';

const intervalOf = (scores, max) =>
  shareInterval({
    deals: scores.length,
    sum: scores.reduce((sum, score) => sum + score, 0),
    squares: scores.reduce((sum, score) => sum + score * score, 0),
    max,
  });

test('an interval holds its estimate, stays within 0 to 1 and has width', () => {
  const isSane = (scores) => {
    const [low, high] = intervalOf(scores, 4);
    const share = scores.reduce((sum, score) => sum + score, 0) / (4 * scores.length);
    return low >= 0 && low <= share && share <= high && high <= 1 && high > low;
  };
  fc.assert(fc.property(fc.array(fc.integer({ min: 0, max: 4 }), { minLength: 1 }), isSane), { seed: 1 });
});

test("deals that are won or lost whole give Wilson's interval", () => {
  const [low, high] = intervalOf([...Array(8).fill(2), 0, 0], 2);
  expect(low).toBeCloseTo(0.4902, 4);
  expect(high).toBeCloseTo(0.9433, 4);
});

test('when every deal is tied, the width allows for untied deals not yet seen', () => {
  const [low, high] = intervalOf(Array(1000).fill(1), 2);
  expect(high - 0.5).toBeCloseTo(0.5 - low, 10);
  // The rule of three: up to 3 deals in 1000 may be untied, and each is worth a half.
  expect(high - 0.5).toBeGreaterThan(1.5 / 1000);
  expect(high - 0.5).toBeLessThan(2.5 / 1000);
});

// The values are those of fastchess.
test.each([
  [[34, 54, 63, 64, 75], 55.58, 27.65],
  [[332, 433, 498, 333, 334], -8.64, 10.33],
])('pairs %j are %d Elo', (pairs, elo, margin) => {
  const { difference, interval } = eloDifference(pairs);
  expect(difference).toBeCloseTo(elo, 1);
  expect(Math.abs((interval[1] - interval[0]) / 2 / margin - 1)).toBeLessThan(0.01);
});

test('a clean sweep has a finite rating and an open end', () => {
  const { difference, interval } = eloDifference([0, 0, 0, 0, 50]);
  expect(interval).toEqual([expect.closeTo(446, -1), null]);
  expect(difference).toBeCloseTo(920, -1);
});

test('quantiles of a histogram', () => {
  expect([0, 0.5, 0.95, 1].map((share) => quantile([0, 5, 4, 0, 1], share))).toEqual([1, 1, 4, 4]);
});
