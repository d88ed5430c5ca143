import { runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';

const HOUSE = { greenKing: 'draw', eightReverses: true, noSevenLast: true, redSevenReturns: true };

const LONG_DRAWS = { drawUntilPlayable: true, playAfterDraw: true, firstCard: 'plain' };
const ANSWERED = {
  cards: { 7: 'draw2+counter+revive', K: 'draw5', U: 'cancel', OH: 'cancel' },
  answers: { K: 'K+U:same', 7: '7+OH' },
};
const SENT_BACK = { cards: { O: 'reverse' }, answers: { 7: '7+9:same+O' } };
const OWN = { several: 'on', cards: { 9: 'reverse', K: 'again', O: 'notLast', TB: 'draw5' } };

// From independent implementations, at least a million games a row.
const CLASSIC = [
  ['standard', {}, 'random random', 50.0, 50.9, 25.3],
  ['standard', {}, 'ace-first random', 60.6, 51.1, 19.8],
  ['standard', {}, 'greedy random', 62.8, 51.1, 19.4],
  ['standard', {}, 'greedy ace-first', 52.0, 51.3, 16.1],
  ['klein', {}, 'ace-first random', 62.3, 50.8, 20.5],
  ['krejca', {}, 'ace-first krejca', 65.6, 50.9, 24.1],
  ['pub', {}, 'ace-first random', 60.1, 51.0, 21.1],
  ['standard', {}, 'greedy random random random', 32.6, 26.8, 26.0],
  ['krejca', HOUSE, 'greedy random ace-first', 39.5, 34.6, 29.1],
];
// At least 400,000 games a row.
const WIDER = [
  ['faraon', {}, 'greedy random', 60.0, 51.7, 20.5],
  ['faraon', { finish: 'places' }, 'greedy random random random', 30.7, 27.5, 54.7],
  ['maumau', {}, 'greedy random', 62.2, 51.0, 22.7],
  ['standard', OWN, 'greedy random ace-first', 36.2, 35.2, 22.1],
  ['standard', LONG_DRAWS, 'greedy random', 60.1, 52.6, 28.1],
  ['maumau', { playAfterDebt: true, debts: 'double' }, 'greedy random', 63.0, 51.3, 24.1],
  ['standard', ANSWERED, 'greedy random ace-first', 37.9, 34.3, 36.5],
  ['standard', SENT_BACK, 'greedy random random random', 33.7, 27.1, 25.9],
];

test.each([
  ...CLASSIC.map((row) => [true, 0.15, ...row]),
  ...WIDER.flatMap((row) => [true, false].map((kernel) => [kernel, 0.25, ...row])),
])(
  'kernel %s, within %s: %s %j, %s @cases',
  async (kernel, slack, preset, rules, lineup, firstNamed, firstSeat, turns) => {
    const result = await runMatch({
      players: lineup.split(' '),
      preset,
      rules,
      games: 300_000,
      kernel,
      seed: 'figures',
    });
    for (const [{ winRate, interval }, expected] of [
      [result.players[0], firstNamed],
      [result.seats[0], firstSeat],
    ]) {
      const standardError = (100 * (interval[1] - interval[0])) / (2 * 1.96);
      expect(Math.abs(100 * winRate - expected)).toBeLessThan(slack + 4 * standardError);
    }
    const { counts, mean } = result.turns;
    const variance =
      counts.reduce((sum, games, length) => sum + games * (length - mean) ** 2, 0) / result.games;
    expect(Math.abs(mean - turns)).toBeLessThan(slack + 4 * Math.sqrt(variance / result.games));
  },
);
