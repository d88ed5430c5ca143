import { renderReport, runSweep, tuneRules } from 'prsi-sim';
import { expect, test } from 'vitest';
import { commandFor } from '../../dist/src/report/present.js';

const OPTIONS = { players: ['greedy', 'random'], vary: { handSize: [2, 4, 8] }, seed: '1', inProcess: true };

test.each([
  [{ metrics: ['meanTurns', 'minutes'] }, 5],
  [{ turnSeconds: 12 }, 12],
])('with %j, a turn takes %i seconds, and the report says so', async (more, seconds) => {
  const result = await runSweep({ ...OPTIONS, ...more, games: 400 });
  const { meanTurns, minutes } = result.variants[0].metrics;
  expect(result.turnSeconds).toBe(seconds);
  expect(minutes.value).toBeCloseTo((meanTurns.value * seconds) / 60, 10);
  expect(minutes.interval[1]).toBeCloseTo((meanTurns.interval[1] * seconds) / 60, 10);
  expect(await renderReport(result, 'csv')).toContain(`Minutes assume ${seconds} s`);
  expect(commandFor(result)).toContain(`--turn-seconds ${seconds}`);
});

test.each([
  [15, 4],
  [9, 8],
])('at %i seconds a turn, about five minutes takes %i cards', async (turnSeconds, handSize) => {
  const result = await tuneRules({ ...OPTIONS, aims: 'about five minutes', turnSeconds, games: 4000 });
  expect(result.finalists[0]).toMatchObject({ values: { handSize }, meetsAims: 'yes' });
  expect(await renderReport(result, 'md')).toContain('means 4 to 6 minutes');
});
