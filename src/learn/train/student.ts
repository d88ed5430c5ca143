// What training needs of a trained player. Each has a folder here.
import type { GameState } from '../../engine/game-state.js';
import type { Rng } from '../../engine/rng.js';
import type { Rules } from '../../engine/rules.js';
import type { Player } from '../../strategy/contract.js';

/** A training game is given up after this many turns a player: the rest would teach little. */
export const MAX_TURNS_EACH = 100;

/** The one true copy of the weights, and what moves them. */
export interface Optimiser {
  readonly weights: Float32Array;
  /** Adam's running means of the gradient and of its square. */
  readonly moments: Int32Array;
  /** The weights in the form that a `Learner` takes. */
  played(): Uint8Array;
  randomise(rng: Rng): void;
  step(gradients: Int32Array[], rate: number): void;
}

/** The learner's ways to play under one rule set: to learn, to be tested, and as an earlier self. */
export type LearnerPlayers = Record<'learning' | 'tested' | 'past', Player>;

/** Plays on one thread, and adds up what its games teach. */
export interface Learner {
  readonly gradient: Int32Array;
  setWeights(played: Uint8Array, past: Uint8Array | undefined): void;
  playersFor(rules: Rules): LearnerPlayers;
  /** It forgets an earlier game that it did not learn from. `own` is its seat, or in self-play the one that is counted. */
  startGame(own: number, isSelfPlay: boolean): void;
  learnFrom(game: GameState): void;
}

export interface Student {
  /** The games between two changes of the weights. */
  stepGames: number;
  optimiser(): Optimiser;
  /** `rng` restarts for each game. */
  learner(rng: Rng): Learner;
}

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

export function fillAtRandom(weights: Float32Array, from: number, to: number, reach: number, rng: Rng): void {
  for (let at = from; at < to; at++) weights[at] = (2 * rng.fraction() - 1) * reach;
}
