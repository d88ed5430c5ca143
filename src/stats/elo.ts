import type { MatchResult } from '../formats/results.js';
import { type Sums, shareInterval } from './intervals.js';

export const eloOf = (score: number): number => 400 * Math.log10(score / (1 - score));
export const scoreOf = (elo: number): number => 1 / (1 + 10 ** (-elo / 400));

/** `pairs` counts the deals scoring 0, ¼, ½, ¾ and 1. */
export function pairSums(pairs: readonly number[]): Sums {
  const moment = (power: number): number =>
    pairs.reduce((sum, count, score) => sum + count * score ** power, 0);
  return { deals: moment(0), sum: moment(1), squares: moment(2), max: 4 };
}

export function eloDifference(pairs: number[]): NonNullable<MatchResult['elo']> {
  const sums = pairSums(pairs);
  // A clean sweep is rated as if one game had been drawn, which keeps the figure finite.
  const points = Math.min(Math.max(sums.sum, 1), 4 * sums.deals - 1);
  const [low, high] = shareInterval(sums);
  return {
    difference: sums.deals > 0 ? eloOf(points / (4 * sums.deals)) : 0,
    interval: [low > 0 ? eloOf(low) : null, high < 1 ? eloOf(high) : null],
    pairs,
  };
}
