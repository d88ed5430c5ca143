// A training run as plain data, for the trainer and for reports.
import type { Rules } from '../engine/rules.js';
import type { Entrant } from './batch.js';
import { ruleFlags } from './flags.js';

export const MIXES = ['presets', 'random'] as const;
export type Mix = (typeof MIXES)[number];

/** `self` is the learner as it is, and `past` one of its earlier selves. */
export type Opponent = 'self' | 'past' | Entrant;

export const nameOf = (opponent: Opponent): string =>
  typeof opponent === 'string' ? opponent : opponent.label;

export const DEFAULT_RATE = 0.002;

/** With the seed, all that decides the weights. */
export interface Recipe {
  rules: Rules | Mix;
  opponents: Opponent[];
  /** The games planned, in whole steps. */
  games: number;
  rate: number;
  /** The weights that it started from. */
  from?: { file: string; hash: string };
}

/** The arguments that ask for a recipe. */
export function recipeFlags({ rules, opponents, games, rate, from }: Recipe): string[] {
  const table =
    typeof rules === 'string'
      ? ['--mix', rules]
      : [...ruleFlags(rules), ...(rules.players > 2 ? ['--rule', `players=${rules.players}`] : [])];
  return [
    ...['train', ...table],
    ...opponents.flatMap((opponent) => [
      '--against',
      typeof opponent === 'string' ? opponent : opponent.spec,
    ]),
    ...(from ? ['--from', from.file] : []),
    ...['--games', String(games)],
    ...(rate === DEFAULT_RATE ? [] : ['--rate', String(rate)]),
  ];
}
