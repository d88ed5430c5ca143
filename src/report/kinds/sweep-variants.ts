// A sweep's variants in one shape, whether it has one lineup or several pairs.

import type { Values } from '../../engine/input/settings.js';
import { optionEffectsOf, variedOptions } from '../../experiments/sweep/effects.js';
import type { Metric } from '../../formats/constants.js';
import type { Level, MatchResult, Readings, SweepResult } from '../../formats/results.js';
import { widthAmong } from '../../stats/findings.js';
import type { Measured } from '../../stats/jackknife.js';
import { groupsIn } from '../groups.js';
import { isZeroIn, pairName, valuesText } from '../metrics.js';

export interface Played {
  values: Values;
  metrics: Readings;
  match: MatchResult | undefined;
}

export interface NamedLevel extends Level {
  name: string;
  players: SweepResult['players'];
  variants: Played[];
}

/** A plain sweep has one. */
export function levelsIn(result: SweepResult): NamedLevel[] {
  const { levels = [result], pairs = [result.players], matches } = result;
  let played = 0;
  return levels.map(({ base, variants, skipped, effects, interactions }, at) => ({
    base,
    skipped,
    effects,
    interactions,
    name: pairName(pairs[at] ?? []),
    players: pairs[at] ?? [],
    variants: variants.map((variant) => ({ ...variant, match: matches[played++] })),
  }));
}

export interface Compared {
  values: Values;
  /** Without the options that have only one value. */
  name: string;
  /** By level. Absent where that pair did not play the variant. */
  readings: (Readings | undefined)[];
  matches: (MatchResult | undefined)[];
}

/** Every variant that some pair played, in the order of the grid. */
export function comparedIn(result: SweepResult): Compared[] {
  const levels = levelsIn(result);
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
  for (const [level, { variants }] of levels.entries()) {
    for (const { values, metrics, match } of variants) {
      const place = axes.reduce((sum, { key, at }) => sum * at.size + (at.get(values[key]) ?? 0), 0);
      const row = rows.get(place) ?? {
        values,
        name: nameOf(values),
        readings: levels.map(() => undefined),
        matches: [],
      };
      row.readings[level] = metrics;
      row.matches[level] = match;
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
  const all = levelsIn(result).flatMap(({ variants }) => variants.map(({ metrics }) => metrics));
  return result.metrics.filter((metric) => !isZeroIn(metric, all));
}

/** How many margins a finding must clear, if it is picked from that many of the sweep's. */
export const widthIn = ({ matches, gamesPerVariant }: SweepResult, tests: number): number =>
  widthAmong(tests, groupsIn(matches, gamesPerVariant));

const workedOut = new WeakMap<SweepResult, Map<string, ReturnType<typeof optionEffectsOf>>>();

/** A result of the first release has none stored, and gets wider intervals. */
export function effectsIn(result: SweepResult, level: NamedLevel): ReturnType<typeof optionEffectsOf> {
  const { effects, interactions = [], players, variants } = level;
  if (effects) return { effects, interactions };
  const known = workedOut.get(result) ?? new Map();
  workedOut.set(result, known);
  if (!known.has(level.name)) known.set(level.name, optionEffectsOf({ ...result, players }, variants));
  return known.get(level.name);
}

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

/** With more than two players, the first seat alone cannot show that a game is fair. So `seatSpread` is added. */
export function withAllSeats(result: SweepResult): SweepResult {
  const { metrics, matches } = result;
  const isLacking = metrics.includes('seatAdvantage') && !metrics.includes('seatSpread');
  if (!isLacking || matches.every(({ seats }) => seats.length === 2)) return result;
  const levels = levelsIn(result).map((level) => {
    const variants = level.variants.map(({ values, metrics: readings, match }) => ({
      values,
      metrics: { ...readings, ...(match && { seatSpread: seatSpreadOf(match) }) },
    }));
    // The base's seats are stored only if it is one of the variants.
    const seatSpread = variants.find((variant) => areOfBase(variant.metrics))?.metrics.seatSpread;
    return { ...level, base: { ...level.base, ...(seatSpread && { seatSpread }) }, variants };
  });
  return {
    ...result,
    metrics: metrics.flatMap((metric) => (metric === 'seatAdvantage' ? [metric, 'seatSpread'] : metric)),
    base: levels[0].base,
    variants: levels[0].variants,
    levels: result.levels && levels,
  };
}
