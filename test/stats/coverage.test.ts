import { expect, test } from 'vitest';
import { matchCoverage, ratingCoverage } from '../../dist/bench/trials.js';

// Three standard errors of 400 runs. `npm run bench -- coverage` measures it closely.
function expectNear95(shares) {
  expect(Object.keys(shares).length).toBeGreaterThan(2);
  for (const [name, share] of Object.entries(shares))
    expect(Math.abs(share - 0.95), name).toBeLessThan(0.033);
}

test.each([
  [['greedy', 'random'], 600],
  [['greedy', 'random', 'ace-first', 'krejca'], 1000],
])('the intervals of %j hold the truth 95 times in 100 @slow', async (names, games) => {
  expectNear95(await matchCoverage(names, 400, games));
});

test('so do those of ratings @slow', async () => {
  expectNear95(await ratingCoverage(['greedy', 'ace-first', 'random'], 400, 400));
});
