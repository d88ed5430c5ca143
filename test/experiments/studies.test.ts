import { runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';
import habits from '../../dist/results/aces/habits.js';

test.each([
  ['ace-first', {}],
  ['random', { aces: 'any', saveOvers: false, nameLongest: false, fixedOrder: false }],
])("the aces study's plugin plays as %s with the options %j", async (baseline, options) => {
  const setup = { games: 4000, seed: '1', inProcess: true };
  const copy = await runMatch({ ...setup, players: [{ strategy: habits, options }, 'greedy'] });
  const original = await runMatch({ ...setup, players: [baseline, 'greedy'] });
  expect([copy.elo.pairs, copy.turns]).toEqual([original.elo.pairs, original.turns]);
});
