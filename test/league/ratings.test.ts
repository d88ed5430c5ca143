import fc from 'fast-check';
import { expect, test } from 'vitest';
import { leagueCoverage } from '../../dist/bench/league.js';
import { blocksBetween, groupSizes } from '../../dist/src/experiments/league/records.js';
import { rateAround } from '../../dist/src/stats/anchored.js';
import { fitRatings } from '../../dist/src/stats/ratings.js';

test("the sparse fit gives a tournament's ratings", () => {
  const square = fc.array(fc.array(fc.integer({ min: 1, max: 900 }), { minLength: 5, maxLength: 5 }), {
    minLength: 5,
    maxLength: 5,
  });
  fc.assert(
    fc.property(square, (points) => {
      const meetings = points.flatMap((row, first) =>
        row.slice(0, first).map((taken, second) => ({
          first,
          second,
          firstPoints: [taken],
          secondPoints: [points[second][first]],
          shares: [1],
        })),
      );
      const [sparse, dense] = [rateAround(1, 6, meetings, 2), fitRatings(points)];
      for (const [player, elo] of dense.entries())
        expect(sparse.of(player).value).toBeCloseTo(elo - dense[1], 3);
      expect(sparse.of(5)).toBeUndefined();
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a deal's group does not depend on where play stopped, and groups stay alike in size", () => {
  const groupsIn = (from, to) =>
    [...blocksBetween(from, to)].flatMap((block) => Array(block.to - block.from).fill(block.group));
  fc.assert(
    fc.property(fc.nat(3000), fc.integer({ min: 120, max: 3000 }), (stop, more) => {
      expect([...groupsIn(0, stop), ...groupsIn(stop, stop + more)]).toEqual(groupsIn(0, stop + more));
      const sizes = groupSizes(stop + more);
      expect(Math.max(...sizes)).toBeLessThanOrEqual(3 * Math.min(...sizes));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each([2, 3])('with %i seats, intervals hold the true strengths 95 times in 100 @slow', (seats) => {
  for (const share of Object.values(leagueCoverage({ names: 3, versions: 2, games: 2000, seats }, 300))) {
    expect(share).toBeGreaterThan(0.925);
    expect(share).toBeLessThan(0.975);
  }
});
