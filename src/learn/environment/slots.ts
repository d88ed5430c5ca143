// Many games at once, in which a program outside makes the moves of some players. Each game has a slot.
import { writeMask } from '../../engine/actions.js';
import type { Game } from '../../engine/game.js';
import type { GameState } from '../../engine/game-state.js';
import type { Move } from '../../engine/moves.js';
import type { Observer } from '../../engine/observation.js';
import { changingWords, writePositionBits } from '../../engine/observation-bits.js';
import type { Key, Stream } from '../../engine/rng.js';
import type { Rules } from '../../engine/rules.js';
import type { View } from '../../engine/view.js';
import { BITS, MASK, NUMBER, PLAYER, STATUS } from '../../kernel/slot-layout.js';
import type { Entrant } from '../../sim/batch.js';

/** The learner's index in the lineup. */
export const LEARNER = 0;

export interface SlotSetup {
  rules: Rules;
  lineup: Entrant[];
  slots: number;
  /** A game then stops once nothing that the learner could do would matter, and is shown to it for the last time. */
  hasLearner: boolean;
}

/** A turn of a player who is not outside. It is valid until that has moved. */
export interface Turn {
  slot: number;
  number: number;
  /** The index into the lineup. */
  player: number;
  game: GameState;
  view: View;
  stream: Stream;
}

export type Ask = (turn: Turn) => Move;

/** A slot's games are those of the match with its seed. kernel/slot-layout.ts has the orders and the reports. */
export interface Slots {
  setKey(slot: number, key: Key): void;
  /** Takes a position for the game with that number. */
  setUp(slot: number, number: number, position: Game): void;
  /**
   * Carries out each slot's order, and plays on until it is the turn of a player outside. `numbers` are the games to deal:
   * on that order, and with `dealsAgain` also where a game ends, whose report then tells only its outcome and its winner.
   * Gives a report of each slot that was not kept as it was, valid until the next call.
   */
  step(orders: Uint8Array, numbers: Float64Array, dealsAgain: boolean): Int32Array;
  /** Its game, valid until the next call. */
  open(slot: number): Pick<Turn, 'number' | 'game'>;
}

export const reportWords = ({ players }: Rules): number => BITS + changingWords(players);

/** The first half of a report's `STATUS`. */
export const endOf = (outcome: number, { winner }: GameState): number => outcome | ((winner & 0xff) << 8);

export function writeReport(
  words: Int32Array,
  at: number,
  { view }: Game,
  observer: Observer,
  number: number,
  end: number,
  player: number,
): void {
  words[at + NUMBER] = number;
  words[at + NUMBER + 1] = number * 2 ** -32;
  words[at + STATUS] = end | (view.seat << 16) | (view.placeOf(view.seat) << 24);
  words[at + PLAYER] = player;
  writeMask(view, words, at + MASK);
  writePositionBits(observer.observe(view), view.players, words, at + BITS);
}
