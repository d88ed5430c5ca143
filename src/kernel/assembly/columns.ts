// Games in lanes are kept by column: one word of each column for each game, four games to a vector.
import { COLUMN_BYTES, LANES } from '../layout';

/** The mover's hand. Those of up to five others follow, in the order of play. */
export const HAND = LANES;
export const RIVAL = HAND + COLUMN_BYTES;
export const PLAYABLE = HAND + 6 * COLUMN_BYTES;
export const FOLLOWERS = PLAYABLE + COLUMN_BYTES;
/** As `topKey` packs it, with `REVERSED`. */
export const TOP = FOLLOWERS + COLUMN_BYTES;
/** Where the game has got to in the rows of draws, counted from `TOPS`, and the cards there. */
export const DRAW_ROW = TOP + COLUMN_BYTES;
export const DRAWN = DRAW_ROW + COLUMN_BYTES;
/** Bits 20–29 are the game's number. The low bits are where its list of decisions ends, or else its measures. */
export const TAG = DRAWN + COLUMN_BYTES;
/** Where seat 0, and in the high half seat 1, have got to in the rows of luck. */
export const LUCK_ROW = TAG + COLUMN_BYTES;
/** In its place, a search with more than two players keeps the mover's seat. */
export const SEAT = LUCK_ROW;
/** And one with two, the number of empty turns. */
export const WAITS = LUCK_ROW;
/** How many more cards the first mover holds than the other player. */
export const GAP = LUCK_ROW + COLUMN_BYTES;
/** The move that has been chosen: the card that it plays, if any, and its row counted from `TOPS`. */
export const CARD = GAP + COLUMN_BYTES;
export const MOVE_ROW = CARD + COLUMN_BYTES;
/** The tags of the games that a turn has ended. */
export const ENDED = MOVE_ROW + COLUMN_BYTES;

export const NUMBER_SHIFT = 20;
/** Set in a tag if the searcher would win by the game's ending now. Only with more than two players. */
export const SEARCHER_WINS = 1 << 30;
/** In a batch, bits 10–19 count the empty turns. */
export const WAITS_SHIFT = 10;
export const LOW_TAG = (1 << NUMBER_SHIFT) - 1;

// Parts of `TOP`.
export const OWED = 0xf80;
export const STOPPED = 0x1000;
/** Reversing twice carries into the next bit, which is left unused. */
export const REVERSED = 0x2000;
/** The other player moves again, so this turn is an empty one. */
export const WAITING = 0x8000;
/** The cards laid in the run so far. */
export const RUN = 0x30000;
export const ONE_IN_RUN = 0x10000;

/** The column of the hand that is `steps` turns after the mover's. */
export function handAfter(steps: i32): i32 {
  return HAND + steps * COLUMN_BYTES;
}
