import { expect, test } from 'vitest';
import { falseVerdicts } from '../../dist/bench/trials.js';
import { readBounds } from '../../dist/src/experiments/match/sequential.js';
import { logLikelihoodRatio, thresholdsOf } from '../../dist/src/stats/sprt.js';

// The values are those of fastchess.
test.each([
  [[365, 16618, 36229, 16974, 390], 'normalized', 0, 2, 2.25],
  [[127, 4883, 10712, 5150, 104], 'normalized', -1.75, 0.25, 3.01],
  [[223, 9863, 21279, 10037, 246], 'logistic', 0.5, 2.5, -3.07],
])('pairs %j, %s bounds %d and %d', (pairs, model, elo0, elo1, llr) => {
  const ratio = logLikelihoodRatio(pairs, readBounds({ model, elo0, elo1 }));
  expect(Math.abs(ratio / llr - 1)).toBeLessThan(0.01);
});

test('alpha sets the upper threshold, and beta the lower', () => {
  const [lower, upper] = thresholdsOf(readBounds({ alpha: 0.01, beta: 0.2 }));
  expect([lower, upper]).toEqual([expect.closeTo(-1.599, 3), expect.closeTo(4.382, 3)]);
});

test.each([
  ['elo0', 0.05],
  ['elo1', 0.15],
])('false verdicts at %s are near the stated %d', async (bound, stated) => {
  const tests = 1000;
  const rate = await falseVerdicts(readBounds({ elo1: 15, beta: 0.15 }), bound, 0.3, tests);
  expect(rate).toBeLessThan(stated + 2 * Math.sqrt((stated * (1 - stated)) / tests));
  expect(rate).toBeGreaterThan(stated / 2);
});
