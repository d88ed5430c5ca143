// Games that feed a result without being in its matches still say what went wrong in them.
import { defineStrategy, runSweep, tuneRules, tuneStrategy } from 'prsi-sim';
import { expect, test } from 'vitest';
import { documentOf } from '../../dist/src/report/present.js';

const RUN = { seed: '1', inProcess: true, onFault: 'forfeit' };
const fragile = defineStrategy({
  name: 'fragile',
  options: { nerve: { default: 0, min: 0, max: 1 } },
  create: ({ rules, options }) => ({
    choose(view) {
      if (rules.handSize === 6 || options.nerve > 0.2) throw new Error('too much');
      return view.legalMoves()[0];
    },
  }),
});
const players = [fragile, 'greedy'];
const caveatsOf = (result) => documentOf(result).caveats;

test('a sweep says that its base was forfeited, once, whether or not that is a variant', async () => {
  const options = { ...RUN, players, rules: { handSize: 6 }, games: 200 };
  const apart = await runSweep({ ...options, vary: { handSize: '3,4' } });
  expect(caveatsOf(apart)).toEqual([
    'Under the base rules, fragile forfeited 200 of 200 games, or 100.0% (error).',
  ]);
  const among = await runSweep({ ...options, vary: { handSize: '4,6' } });
  expect(caveatsOf(among)).toEqual([expect.stringMatching(/^fragile forfeited 200 of 400 games/)]);
  apart.otherGames.forfeits[0].kind = 'timeout';
  expect(caveatsOf(apart).at(-1)).toContain('Forfeits on time');
});

test('a sweep says that its base was unfinished', async () => {
  const result = await runSweep({
    ...RUN,
    players,
    rules: { maxTurns: 1 },
    vary: { maxTurns: [1000] },
    games: 200,
  });
  expect(caveatsOf(result)).toEqual(['Under the base rules, 100.0% of the games were unfinished.']);
});

test('a tuning of rules says what befell the variants that it dropped @slow', async () => {
  const options = { ...RUN, players, aims: 'turns max', games: 4000 };
  expect(caveatsOf(await tuneRules({ ...options, vary: { handSize: '1..8' } }))).toEqual([
    'In the race, fragile forfeited 250 of 2,000 games, or 12.5% (error).',
  ]);
  const vary = { maxTurns: [1, 1000], handSize: '2..5', aceCounter: '' };
  expect(caveatsOf(await tuneRules({ ...options, vary }))).toEqual([
    expect.stringMatching(
      /^In the race, \d+\.\d% of the games were unfinished, and most of those of 8 variants\.$/,
    ),
  ]);
});

test('a tuning of a strategy says that its candidates forfeited', async () => {
  const result = await tuneStrategy({ ...RUN, strategy: fragile, games: 4000 });
  expect(result.tuned.options.nerve).toBeLessThanOrEqual(0.2);
  expect(caveatsOf(result)).toEqual([
    expect.stringMatching(/^In the search, fragile forfeited \d+ of 2,560 games/),
  ]);
});
