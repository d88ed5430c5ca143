import type { Settings, ValuesOf } from '../engine/input/settings.js';
import type { Move } from '../engine/moves.js';
import type { Rng } from '../engine/rng.js';
import type { Rules } from '../engine/rules.js';
import type { View } from '../engine/view.js';

/** A legal move and its estimated chance of winning, from 0 to 1. */
export interface Estimate {
  move: Move;
  chance: number;
}

/** A strategy sitting in one seat. It plays many games, and must carry nothing from one to the next. */
export interface Player {
  /** Called on every turn, forced ones too. */
  choose(view: View): Move;
  /** Called before its first move of each game: the place to reset what the player remembers. */
  newGame?(): void;
  /** Rates every legal move, for `advise` and for hints. */
  analyse?(view: View): Estimate[];
  /** Something that results must say of this player, as the rest of a sentence: `plays without its opening book`. */
  readonly caveat?: string;
  /** @internal Frees what the player holds outside the heap. */
  close?(): void;
}

export interface Context<Options> {
  readonly rules: Rules;
  /** Restarts for each game and seat. Drawing from it inside `create` is an error. */
  readonly rng: Rng;
  readonly options: Options;
  /** For a trained strategy: the bytes of a weights file, if `createPlayer` was given them. */
  readonly weights?: Uint8Array;
}

export interface Strategy<Options extends Settings = Settings> {
  readonly name: string;
  readonly description?: string;
  readonly options?: Options;
  /** Called once per worker, seat and rule set. */
  create(context: Context<ValuesOf<Options>>): Player;
}

/** Gives a strategy its types: those of `options` follow from their declarations. */
export function defineStrategy<const Options extends Settings = Record<never, never>>(
  strategy: Strategy<Options>,
): Strategy<Options> {
  return strategy;
}
