import { runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';
import { sharesOf, TRIALS } from '../../dist/bench/findings.js';
import { documentOf } from '../../dist/src/report/present.js';

// The benchmark has enough runs to hold each share to 5%. These few catch a margin that is not widened.
test.each(Object.keys(TRIALS))('%s: a planted difference is found, and chance is not @slow', async (name) => {
  const planted = await sharesOf(TRIALS[name], 1, true);
  expect(Object.keys(planted).filter((sentence) => planted[sentence] < 1)).toEqual([]);
  expect(Math.max(...Object.values(await sharesOf(TRIALS[name], 5, false)))).toBe(0);
});

test.each([
  [['random', 'greedy'], {}, 'not-better', 'random is worse than greedy.'],
  [['greedy', 'random'], { elo0: -5, elo1: 0 }, 'better', 'greedy is better than random.'],
  [['greedy', 'greedy'], {}, 'not-better', 'greedy (A) is not better than greedy (B) by 5 Elo or more.'],
  [
    ['greedy', 'greedy'],
    { elo0: -5, elo1: 0 },
    'better',
    'greedy (A) is not worse than greedy (B) by 5 Elo or more.',
  ],
])(
  'a sequential test of %j with %j is %s, and says all that is clear',
  async (players, sprt, verdict, words) => {
    const result = await runMatch({ players, sprt, seed: '1', inProcess: true });
    expect([result.sprt.verdict, documentOf(result).verdict]).toEqual([verdict, words]);
  },
);
