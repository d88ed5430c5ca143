// A sweep's variants in one shape, whether it has one lineup or several pairs.

import type { Values } from '../../../engine/input/settings.js';
import { variedOptions } from '../../../experiments/sweep/effects.js';
import type { Metric } from '../../../formats/constants.js';
import type { MatchResult, PairResult, Readings, SweepResult } from '../../../formats/results.js';
import { widthAmong } from '../../../stats/findings.js';
import type { Measured } from '../../../stats/jackknife.js';
import { type Condition, conditionsIn } from '../../conditions.js';
import { groupsIn } from '../../groups.js';
import { isZeroIn, valuesText } from '../../metrics.js';

/** What one of a sweep's conditions found. */
export interface Pair extends PairResult, Condition {
  /** For the end of a sentence: its name, if there are several. */
  whose: string;
  variants: { values: Values; metrics: Readings; match: MatchResult | undefined }[];
}

/** A plain sweep has one. */
export function pairsIn(result: SweepResult): Pair[] {
  const { levels = [result], matches } = result;
  const named = conditionsIn(result);
  let played = 0;
  return levels.map((found, at) => {
    const condition = named[at] ?? named[0];
    const variants = found.variants.map((variant) => ({ ...variant, match: matches[played++] }));
    return { ...found, ...condition, whose: result.levels ? `, for ${condition.name}` : '', variants };
  });
}

export interface Compared {
  values: Values;
  /** Without the options that have only one value. */
  name: string;
  /** By pair. Absent where that pair did not play the variant. */
  readings: (Readings | undefined)[];
  matches: (MatchResult | undefined)[];
}

/** Every variant that some pair played, in the order of the grid. */
export function comparedIn(result: SweepResult): Compared[] {
  const pairs = pairsIn(result);
  const varied = variedOptions(result);
  const nameOf = (values: Values): string =>
    valuesText(
      varied.length > 0 ? Object.fromEntries(varied.map((option) => [option, values[option]])) : values,
    );
  const axes = Object.entries(result.vary).map(([key, all]) => ({
    key,
    at: new Map(all.map((value, at) => [value, at])),
  }));
  const rows = new Map<number, Compared>();
  for (const [pair, { variants }] of pairs.entries()) {
    for (const { values, metrics, match } of variants) {
      const place = axes.reduce((sum, { key, at }) => sum * at.size + (at.get(values[key]) ?? 0), 0);
      const row = rows.get(place) ?? {
        values,
        name: nameOf(values),
        readings: pairs.map(() => undefined),
        matches: [],
      };
      row.readings[pair] = metrics;
      row.matches[pair] = match;
      rows.set(place, row);
    }
  }
  return [...rows].sort(([a], [b]) => a - b).map(([, row]) => row);
}

/** Only the base rules themselves differ from the base with no margin. */
export const areOfBase = (readings: Readings): boolean =>
  Object.values(readings).some(({ difference }) => difference) &&
  Object.values(readings).every(({ difference }) => difference?.interval.every((end) => end === 0) ?? true);

/** Those that are not zero throughout. */
export function tellingMetrics(result: SweepResult): Metric[] {
  const all = pairsIn(result).flatMap(({ variants }) => variants.map(({ metrics }) => metrics));
  return result.metrics.filter((metric) => !isZeroIn(metric, all));
}

/** How many margins a finding must clear, if it is picked from that many of the sweep's. */
export const widthIn = ({ matches, gamesPerVariant }: SweepResult, tests: number): number =>
  widthAmong(tests, groupsIn(matches, gamesPerVariant));

/** From the seats' own intervals, so its margin is wider than that of a measured one. */
function seatSpreadOf({ seats }: MatchResult): Measured {
  const [rates, lows, highs] = [
    seats.map(({ winRate }) => winRate),
    ...[0, 1].map((end) => seats.map(({ interval }) => interval[end])),
  ];
  return {
    value: Math.max(...rates) - Math.min(...rates),
    interval: [Math.max(0, Math.max(...lows) - Math.min(...highs)), Math.max(...highs) - Math.min(...lows)],
  };
}

/** With more than two players, the first seat alone cannot show that a game is fair. So `seatSpread` is added, if it was not measured. */
export function withAllSeats(result: SweepResult): SweepResult {
  const { metrics, matches } = result;
  const isLacking = metrics.includes('seatAdvantage') && !metrics.includes('seatSpread');
  if (!isLacking || matches.every(({ seats }) => seats.length === 2)) return result;
  const pairs = pairsIn(result).map((pair) => {
    const variants = pair.variants.map(({ values, metrics: readings, match }) => ({
      values,
      metrics: { ...readings, ...(match && { seatSpread: seatSpreadOf(match) }) },
    }));
    // The base's seats are stored only if it is one of the variants.
    const seatSpread = variants.find((variant) => areOfBase(variant.metrics))?.metrics.seatSpread;
    return { ...pair, base: { ...pair.base, ...(seatSpread && { seatSpread }) }, variants };
  });
  return {
    ...result,
    metrics: metrics.flatMap((metric) => (metric === 'seatAdvantage' ? [metric, 'seatSpread'] : metric)),
    base: pairs[0].base,
    variants: pairs[0].variants,
    levels: result.levels && pairs,
  };
}
