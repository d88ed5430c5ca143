// The flags that ask for a batch or a training run, for commands that reproduce a result or a fault.
import { nearestPreset } from '../engine/nearest-preset.js';
import type { Preset, Rules } from '../engine/rules.js';
import type { SeriesFormat, StoredEntrant } from '../formats/parts.js';
import type { Recipe } from '../formats/results.js';
import { DEFAULT_LIMIT, DEFAULT_SERIES_GAMES, DEFAULT_VALUES, namedValues } from './series.js';

export const LETTERS = ['a', 'b', 'c', 'd', 'e', 'f'] as const;
export const DEFAULT_MOVE_TIMEOUT = 10;
/** Who plays, advises and is trained if the user names nobody. */
export const TRAINED_PLAYER = 'grandmaster';
export const DEFAULT_JUDGE = TRAINED_PLAYER;
/** What `--from` takes for random weights. */
export const FROM_NOTHING = 'nothing';

/** Whether the key of an axis is like `b.iterations`, and so no rule. */
export const isPlayerOption = (key: string): boolean => /^[a-f]\./.test(key);

export const lineupFlags = (lineup: StoredEntrant[]): string[] =>
  lineup.flatMap(({ spec }, at) => [`--${LETTERS[at]}`, spec]);

/** Leaves out `players` if the number of strategies `named` sets it. */
export function ruleFlags(
  { rules, preset: chosen }: { rules: Rules; preset?: Preset },
  named = rules.players,
): string[] {
  const { preset, changes } = nearestPreset(rules, chosen);
  const others = changes.filter((change) => change !== `players=${named}`);
  return [
    ...(preset === 'standard' && !chosen ? [] : ['--preset', preset]),
    ...others.flatMap((change) => ['--rule', change]),
  ];
}

/** A seed that looks like a flag must be joined to its own. */
export const seedFlags = (seed: string): string[] =>
  seed.startsWith('--') || /^-[hV]$/.test(seed) ? [`--seed=${seed}`] : ['--seed', seed];

export function seriesFlags(series: SeriesFormat | undefined): string[] {
  if (!series) return [];
  const { limit = DEFAULT_LIMIT, scoring, double } = series;
  const changed = namedValues(series).flatMap(([name, value], at) =>
    value === DEFAULT_VALUES[at] ? [] : `${name}=${value}`,
  );
  return [
    '--series',
    series.mode,
    ...(series.maxGames === DEFAULT_SERIES_GAMES ? [] : ['--max-games', String(series.maxGames)]),
    ...(limit === DEFAULT_LIMIT ? [] : ['--limit', String(limit)]),
    ...(changed.length === 0 ? [] : ['--values', changed.join(',')]),
    ...(scoring ? ['--scoring', scoring] : []),
    ...(double ? ['--double', double.join(',')] : []),
  ];
}

/** They leave nothing to a default, since weights files keep them. */
export function recipeFlags(recipe: Recipe & { preset?: Preset }): string[] {
  const { for: trainee, rules, preset, opponents, games, rate, from } = recipe;
  const against = opponents.map((opponent) => (typeof opponent === 'string' ? opponent : opponent.spec));
  return [
    'train',
    ...['--for', trainee],
    ...(typeof rules === 'string'
      ? ['--mix', rules]
      : [
          ...ruleFlags({ rules, preset }),
          ...(rules.players > 2 ? ['--rule', `players=${rules.players}`] : []),
        ]),
    ...against.flatMap((spec) => ['--against', spec]),
    ...['--from', from?.file ?? FROM_NOTHING],
    ...['--games', String(games)],
    ...['--rate', String(rate)],
  ];
}
