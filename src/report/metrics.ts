// How the metrics of sweeps and rule tunings are named and shown.

import type { Values } from '../engine/input/settings.js';
import { isSpread } from '../experiments/variants/metrics.js';
import type { Metric } from '../formats/constants.js';
import type { GridResult, Readings } from '../formats/results.js';
import { decimalsFor } from '../stats/intervals.js';
import { type Measured, marginOf } from '../stats/jackknife.js';
import { type Conditioned, conditionsIn } from './conditions.js';
import { signed } from './figures.js';
import { nameOf } from './labels.js';

/** `scale` turns a stored value into the unit that is shown. `definitionOf` completes the skill gap's meaning with the players. */
export const METRICS: Record<Metric, { title: string; unit: string; scale: number; meaning: string }> = {
  seatAdvantage: {
    title: 'First-seat advantage',
    unit: 'points',
    scale: 100,
    meaning: "the starting player's win rate less an even share, so 0 is fair",
  },
  seatSpread: {
    title: 'Best seat less worst',
    unit: 'points',
    scale: 100,
    meaning: 'the gap between the win rates of the best and the worst seat, so 0 is fair',
  },
  skillGap: {
    title: 'Skill gap',
    unit: 'points',
    scale: 100,
    meaning: 'so 60% against 40% is 20 points',
  },
  lastSeatSpread: {
    title: 'Seat spread in last places',
    unit: 'points',
    scale: 100,
    meaning: 'the gap between the seats that are last most and least often, so 0 is fair',
  },
  lastSkillGap: {
    title: 'Skill gap in last places',
    unit: 'points',
    scale: 100,
    meaning: "how much less often the skill gap's leader is last than the other",
  },
  minutes: {
    title: 'Playing time',
    unit: 'minutes',
    scale: 1,
    meaning: 'the mean length, at a fixed time for each turn',
  },
  meanTurns: {
    title: 'Mean length',
    unit: 'turns',
    scale: 1,
    meaning: 'the moves of all players in an average game',
  },
  medianTurns: {
    title: 'Median length',
    unit: 'turns',
    scale: 1,
    meaning: 'the moves within which half of the games end',
  },
  p95Turns: {
    title: '95th percentile',
    unit: 'turns',
    scale: 1,
    meaning: 'the moves within which 19 games in 20 end',
  },
  choices: {
    title: 'Real choices',
    unit: '% of turns',
    scale: 100,
    meaning: 'the turns with more than one way to play a card',
  },
  comebacks: {
    title: 'Comebacks',
    unit: '% of wins',
    scale: 100,
    meaning: 'the wins of a player who once held at least 3 cards more than an opponent',
  },
  unfinished: {
    title: 'Unfinished',
    unit: '% of games',
    scale: 100,
    meaning: 'the games that nobody had won at maxTurns',
  },
};

type Lineups = Conditioned & Pick<GridResult, 'stronger'>;

/** For each condition, the player whose lead the skill gap is, and the other. */
export const sidesIn = (result: Lineups): string[][] =>
  conditionsIn(result).map(({ players: [first, second = first] }, at) => {
    const names = [0, 1].map((side) => nameOf({ players: [first, second] }, side));
    return result.stronger?.[at] ? names.reverse() : names;
  });

export function definitionOf(result: Lineups, metric: Metric): string {
  const { title, meaning } = METRICS[metric];
  const conditions = conditionsIn(result);
  const all = sidesIn(result).map(([ahead, behind]) => `${ahead}'s win rate less ${behind}'s`);
  // Who is ahead may depend on the table's size.
  const isBySize = new Set(all).size > (result.pairs?.length ?? 1);
  const gaps = isBySize
    ? all.map((gap, at) => `${gap} with ${conditions[at].size} players`)
    : [...new Set(all)];
  return `${title}: ${metric === 'skillGap' ? `${gaps.join(', or ')}, ` : ''}${meaning}.`;
}

/** A share changes by points, not by percent. */
export const changeUnit = (metric: Metric): string =>
  METRICS[metric].scale === 1 ? METRICS[metric].unit : 'points';

export const isAboutFairness = (metric: Metric): boolean => metric === 'seatAdvantage' || isSpread(metric);

/** Whether it tells nothing about these variants. */
export const isZeroIn = (metric: Metric, variants: Readings[]): boolean =>
  variants.every((readings) => !readings[metric]?.value);

export const metricTitle = (metric: Metric): string => `${METRICS[metric].title} (${METRICS[metric].unit})`;

export const valuesText = (values: Values): string =>
  Object.entries(values)
    .map((pair) => pair.join('='))
    .join(' ');

/** For example `25.6 ±0.3`. The margin is the interval's longer side. */
export function measuredText(metric: Metric, measured: Measured, isChange = false): string {
  const { scale } = METRICS[metric];
  const margin = scale * marginOf(measured);
  const isWhole = metric === 'medianTurns' || metric === 'p95Turns';
  const decimals = isWhole ? 0 : Math.min(4, decimalsFor([0, 2 * margin]));
  const text = signed(scale * measured.value, decimals);
  return `${isChange ? text : text.replace('+', '')} ±${margin.toFixed(decimals)}`;
}
