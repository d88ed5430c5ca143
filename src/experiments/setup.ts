import { InputError } from '../engine/input/errors.js';
import { checkKeys } from '../engine/input/names.js';
import { readNumber } from '../engine/input/settings.js';
import { MAX_PLAYERS, type Preset, type Rules, readRules, resolveRules } from '../engine/rules.js';
import type { PlayerInput } from '../host/plugins/entrants.js';
import type { RunOptions } from '../run/plan.js';

export const MAX_GAMES = 1e12;
export const DEFAULT_GAMES = 10_000;

export interface RuleOptions {
  /** Default: `standard`. */
  preset?: Preset;
  /** Changes to the preset. */
  rules?: Partial<Rules>;
}

export const namesRules = ({ preset, rules }: RuleOptions): boolean =>
  preset !== undefined || Object.keys(rules ?? {}).length > 0;

/** The options of a run that one game or one position takes. */
export const RUNNING_KEYS = ['moveTimeout', 'inProcess', 'kernel', 'signal'];

export interface LineupOptions extends RunOptions, RuleOptions {
  /** The lineup. It sets `players`; if the rules ask for more, the last one is repeated. */
  players: readonly PlayerInput[];
}

/** Rounds up to whole deals. */
export function readDeals(games: unknown, players: number, label = 'games'): number {
  return Math.ceil(readNumber(label, { min: 1, max: MAX_GAMES, integer: true }, games) / players);
}

/** Checks the options that every experiment with a lineup takes. `keys` are its others. */
export function readPlayers(options: Pick<LineupOptions, 'players'>, keys: string[]): readonly PlayerInput[] {
  checkKeys(options, ['players', 'preset', 'rules', ...keys]);
  if (!Array.isArray(options.players) || options.players.length === 0) {
    throw new InputError("name the players, for example ['greedy', 'random'].");
  }
  return options.players;
}

/** The rules for a table at which `named` players have been named. */
export function rulesFor(named: number, { preset, rules = {} }: RuleOptions): Rules {
  if (named > MAX_PLAYERS)
    throw new InputError(`a table seats at most ${MAX_PLAYERS} players, not ${named}.`);
  const changes = readRules(Object.entries(rules));
  const { players = Math.max(2, named) } = changes;
  if (players < named) throw new InputError(`rule players is ${players}, but ${named} strategies are named.`);
  return resolveRules({ ...changes, players }, preset);
}

/** Repeats the last one until the table is full. */
export const fillSeats = <T>(named: readonly T[], seats: number): T[] =>
  Array.from({ length: seats }, (_, at) => named[Math.min(at, named.length - 1)]);
