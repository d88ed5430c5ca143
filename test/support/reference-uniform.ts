import { expect } from 'vitest';

/** Pearson's χ² test that `outcomes` are spread evenly over `kinds` values, at about five standard deviations. */
export function expectUniform(outcomes, kinds) {
  const counts = new Map();
  for (const outcome of outcomes) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  expect(counts.size).toBe(kinds);
  const expected = outcomes.length / kinds;
  const chiSquare = [...counts.values()].reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  // Wilson and Hilferty: the cube root of χ² over its degrees of freedom is close to normal.
  const variance = 2 / (9 * (kinds - 1));
  expect((Math.cbrt(chiSquare / (kinds - 1)) - 1 + variance) / Math.sqrt(variance)).toBeLessThan(5);
}
