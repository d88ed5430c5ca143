// The lineups with which a sweep or a rule tuning measures each variant: one, or several pairs.

import { InputError } from '../../engine/input/errors.js';
import { checkKeys } from '../../engine/input/names.js';
import type { Rules } from '../../engine/rules.js';
import type { PlayerInput } from '../../host/plugins/entrants.js';
import { parsePairs } from '../../host/plugins/pairs.js';
import type { RunOptions } from '../../run/plan.js';
import type { Entrant } from '../../sim/batch.js';
import { type RuleOptions, readPlayers, rulesFor } from '../setup.js';

const MAX_PAIRS = 6;

export interface PairOptions extends RunOptions, RuleOptions {
  /** The lineup. It sets `players`; if the rules ask for more, the last one is repeated. */
  players?: readonly PlayerInput[];
  /** In place of `players`, up to six lineups of two: `'greedy/random'` or `['greedy', 'random']`. */
  pairs?: string | readonly (string | readonly PlayerInput[])[];
}

interface Pairs {
  /** Every strategy that is named. */
  inputs: readonly PlayerInput[];
  /** The base rules. */
  rules: Rules;
  lineupsOf(entrants: Entrant[]): Entrant[][];
}

/** `keys` are the experiment's other options. */
export function readPairs(options: PairOptions, keys: string[]): Pairs {
  checkKeys(options, ['players', 'pairs', 'preset', 'rules', ...keys]);
  if (options.pairs === undefined) {
    const inputs = readPlayers({ players: options.players ?? [] }, []);
    return { inputs, rules: rulesFor(inputs.length, options), lineupsOf: (entrants) => [entrants] };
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
    rules: rulesFor(2, options),
    lineupsOf(entrants) {
      const lineups = pairs.map((pair) => pair.map((input) => entrants[inputs.indexOf(input)]));
      const names = lineups.map((lineup) => lineup.map(({ spec }) => spec).join('/'));
      const twice = names.find((name, at) => names.indexOf(name) !== at);
      if (twice) throw new InputError(`the pair ${twice} is given twice.`);
      return lineups;
    },
  };
}
