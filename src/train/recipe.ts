import type { Rules } from '../engine/rules.js';
import { ruleFlags } from '../sim/flags.js';
import type { Mix, Opponent } from './plan.js';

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
