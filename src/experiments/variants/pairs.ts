// The lineups with which a sweep or a rule tuning measures each variant: one, or several pairs, at each table size.

import { InputError } from '../../engine/input/errors.js';
import { checkKeys } from '../../engine/input/names.js';
import { asTyped } from '../../engine/input/pasted.js';
import { mergeRules, RULE_SETTINGS, type Rules, readRules } from '../../engine/rules.js';
import type { PlayerInput } from '../../host/plugins/entrants.js';
import { parsePairs } from '../../host/plugins/pairs.js';
import type { RunOptions } from '../../run/plan.js';
import type { Entrant } from '../../sim/batch.js';
import { type RuleOptions, readPlayers, rulesFor } from '../setup.js';
import { type Axes, type Condition, readAxis } from './grid.js';

const MAX_PAIRS = 6;

export interface PairOptions extends RunOptions, RuleOptions {
  /** The lineup. It sets `players`; if the rules ask for more, the last one is repeated. */
  players?: readonly PlayerInput[];
  /** In place of `players`, up to six lineups of two: `'greedy/random'` or `['greedy', 'random']`. */
  pairs?: string | readonly (string | readonly PlayerInput[])[];
  /** Measure each variant with each of these numbers of players, in place of the rule `players`: `[3, 4]` or `'3..5'`. */
  tableSizes?: string | readonly number[];
  /** The time of a turn, for the metric `minutes`. Default 5. */
  turnSeconds?: number;
}

interface Pairs {
  /** Every strategy that is named. */
  inputs: readonly PlayerInput[];
  /** The base rules, at the smallest table size. */
  rules: Rules;
  tableSizes?: number[];
  lineupsOf(entrants: Entrant[]): Entrant[][];
}

const atSize = (options: RuleOptions, players?: number): RuleOptions =>
  players === undefined
    ? options
    : {
        preset: options.preset,
        rules: mergeRules(readRules(Object.entries(options.rules ?? {})), { players }),
      };

/** The base rules and the table sizes, for a lineup of which `named` players are named. */
export function readTables(options: PairOptions, named: number): Pick<Pairs, 'rules' | 'tableSizes'> {
  if (options.tableSizes === undefined) return { rules: rulesFor(named, options) };
  const typed = String(options.tableSizes).replace(/(?<=\d)(\s+and\s+|\s+)(?=\d)/gi, ',');
  if (typed.trim() === '') throw new InputError('say which table sizes, as in --table-sizes 3,4.');
  const sizes = readAxis(
    'a table size',
    RULE_SETTINGS.players,
    asTyped(typed).replace(/(?<=\d) ?(-|to) ?/gi, '..'),
  );
  const tableSizes = sizes.map(Number).sort();
  if (tableSizes[0] < named)
    throw new InputError(`${named} strategies are named, which is too many for a table of ${tableSizes[0]}.`);
  return { rules: rulesFor(named, atSize(options, tableSizes[0])), tableSizes };
}

/** Each lineup at each table size, which changes fastest. */
export function conditionsOf(
  options: RuleOptions,
  lineups: Entrant[][],
  vary: Axes,
  tableSizes?: number[],
): Condition[] {
  if (tableSizes && 'players' in vary)
    throw new InputError('--table-sizes measures every variant at each size, so drop --vary players.');
  return lineups.flatMap((lineup) =>
    (tableSizes ?? [undefined]).map((size) => ({ lineup, size, base: atSize(options, size) })),
  );
}

/** `keys` are the experiment's other options. */
export function readPairs(options: PairOptions, keys: string[]): Pairs {
  checkKeys(options, ['players', 'pairs', 'tableSizes', 'turnSeconds', 'preset', 'rules', ...keys]);
  if (options.pairs === undefined) {
    const inputs = readPlayers({ players: options.players ?? [] }, []);
    return { inputs, ...readTables(options, inputs.length), lineupsOf: (entrants) => [entrants] };
  }
  if (options.players !== undefined)
    throw new InputError('name either the players or pairs of them, not both.');
  const pairs = [options.pairs]
    .flat()
    .flatMap((pair) => (typeof pair === 'string' ? parsePairs(pair) : [pair]));
  if (pairs.length === 0 || pairs.length > MAX_PAIRS || pairs.some((pair) => pair?.length !== 2))
    throw new InputError(`give 1 to ${MAX_PAIRS} pairs of two strategies, as in greedy/random,mcts/greedy.`);
  const inputs = [...new Set(pairs.flat())];
  return {
    inputs,
    ...readTables(options, 2),
    lineupsOf(entrants) {
      const lineups = pairs.map((pair) => pair.map((input) => entrants[inputs.indexOf(input)]));
      const names = lineups.map((lineup) => lineup.map(({ spec }) => spec).join('/'));
      const twice = names.find((name, at) => names.indexOf(name) !== at);
      if (twice) throw new InputError(`the pair ${twice} is given twice.`);
      return lineups;
    },
  };
}
