// The flags that ask for a batch, for commands that reproduce a result or a fault.
import { nearestPreset, type Rules } from '../engine/rules.js';
import type { Entrant } from './batch.js';
import { DEFAULT_SERIES_GAMES, type SeriesFormat } from './series.js';

export const LETTERS = ['a', 'b', 'c', 'd', 'e', 'f'] as const;
export const DEFAULT_MOVE_TIMEOUT = 10;

export const lineupFlags = (lineup: Pick<Entrant, 'spec'>[]): string[] =>
  lineup.flatMap(({ spec }, at) => [`--${LETTERS[at]}`, spec]);

/** Leaves out `players` if the number of strategies `named` sets it. */
export function ruleFlags(rules: Rules, named = rules.players): string[] {
  const { preset, changes } = nearestPreset(rules);
  const others = changes.filter((change) => change !== `players=${named}`);
  return [
    ...(preset === 'standard' ? [] : ['--preset', preset]),
    ...others.flatMap((change) => ['--rule', change]),
  ];
}

export function seriesFlags(series: SeriesFormat | undefined): string[] {
  if (!series) return [];
  return [
    '--series',
    series.mode,
    ...(series.maxGames === DEFAULT_SERIES_GAMES ? [] : ['--max-games', String(series.maxGames)]),
  ];
}
