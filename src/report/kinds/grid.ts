// What a sweep and a rule tuning have in common.
import { nearestPreset } from '../../engine/nearest-preset.js';
import { assignmentsOf } from '../../engine/rules.js';
import type { GridResult, Reading } from '../../formats/results.js';
import { pairText } from '../../host/plugins/pairs.js';
import { lineupFlags, ruleFlags } from '../../sim/flags.js';
import { plural } from '../figures.js';
import { definitionOf, sidesIn, valuesText } from '../metrics.js';
import { columnsNamed, intervalColumns, type Row } from '../rows.js';

const MOST_SKIPPED = 3;

/** A CSV's column for whose lead a lineup's skill gap is. It is needed only if that is not always the first named. */
export const strongerColumn = (result: GridResult, pair: number): Row =>
  result.stronger?.includes(1) ? { stronger: sidesIn(result)[pair]?.[0] } : {};

/** The same as a sentence. */
export const strongerFacts = (result: GridResult): string[] =>
  result.stronger?.includes(1) && result.metrics.includes('skillGap')
    ? [definitionOf(result, 'skillGap')]
    : [];

export const readingColumns = (metric: string, { value, interval, difference }: Reading): Row => ({
  metric,
  value,
  ...intervalColumns(interval),
  ...columnsNamed('difference', difference),
});

/** `whose` is a pair's name, if only that pair skipped them. */
export function skippedFacts({ skipped }: Pick<GridResult, 'skipped'>, whose?: string): string[] {
  const owner = whose ? ` for ${whose}` : '';
  const more = skipped.length - MOST_SKIPPED;
  return [
    ...skipped
      .slice(0, MOST_SKIPPED)
      .map(({ values, reason }) => `Skipped ${valuesText(values)}${owner}: ${reason}`),
    ...(more > 0 ? [`Skipped ${plural(more, 'more variant')}${owner}; the JSON lists all.`] : []),
  ];
}

/** Where presets vary, a change must be repeated as it was given, not folded into the nearest preset. */
function baseFlags(result: GridResult): string[] {
  const { rules, preset, changes, players, tableSizes } = result;
  if (!changes) return ruleFlags(result, tableSizes ? rules.players : players.length);
  const base = preset ?? nearestPreset(rules).preset;
  return ['--preset', base, ...assignmentsOf(changes).flatMap((change) => ['--rule', change])];
}

export function gridFlags(result: GridResult): string[] {
  const { players, pairs, tableSizes, turnSeconds, vary, gamesPerVariant } = result;
  return [
    ...(pairs?.flatMap((pair) => ['--pairs', pairText(pair.map(({ spec }) => spec))]) ??
      lineupFlags(players)),
    ...(tableSizes ? ['--table-sizes', tableSizes.join(',')] : []),
    ...baseFlags(result),
    ...Object.entries(vary).flatMap(([key, values]) => ['--vary', `${key}=${values.join(',')}`]),
    ...(turnSeconds ? ['--turn-seconds', String(turnSeconds)] : []),
    ...['--games', String(gamesPerVariant)],
  ];
}
