// Games in lanes are kept by column: one word of each column for each game, four games to a vector.
import { COLUMN_BYTES, LANES } from '../layout';

/** Six columns: the hands, in the order of play from the first mover on. */
export const HAND = LANES;
export const PLAYABLE = HAND + 6 * COLUMN_BYTES;
export const FOLLOWERS = PLAYABLE + COLUMN_BYTES;
/** As `topKey` packs it, with the parts below. */
export const TOP = FOLLOWERS + COLUMN_BYTES;
/** Where the game has got to in the rows of draws, counted from `TOPS`, and the cards there. */
export const DRAW_ROW = TOP + COLUMN_BYTES;
export const DRAWN = DRAW_ROW + COLUMN_BYTES;
/** Bits 20–29 are the game's number. The low bits are where its list of decisions ends, or else count its choices. */
export const TAG = DRAWN + COLUMN_BYTES;

// Not all games need the next ones, so `startLanes` is told where those in use end.
/** The number of empty turns. */
export const WAITS = TAG + COLUMN_BYTES;
/** In its place, where the direction of play differs between lanes, the mover's seat. */
export const SEAT = WAITS;
/** What a player who goes on may play after the empty turn. */
export const OFFERED = WAITS + COLUMN_BYTES;
/** A byte for each seat: the size of its hand, and `TRAILED`. */
export const SIZES = OFFERED + COLUMN_BYTES;
/** The seats' streams, of four columns each. */
const LUCK = SIZES + COLUMN_BYTES;
export const MAX_BATCH_SEATS = 4;

// These do not move with their games.
/** The chosen move's row, counted from `TOPS`. */
export const MOVE_ROW = LUCK + 4 * MAX_BATCH_SEATS * COLUMN_BYTES;
/** The list of lanes whose games a turn has ended. */
export const ENDED = MOVE_ROW + COLUMN_BYTES;
/** By world or deal, its talon's stream. */
export const TALON_STREAMS = ENDED + COLUMN_BYTES;

// Parts of `TAG`.
export const NUMBER_SHIFT = 20;
export const LOW_TAG = (1 << NUMBER_SHIFT) - 1;
/** Kept with `SEAT`: the searcher would win by the game's ending now. */
export const SEARCHER_WINS = 1 << 30;

// Parts of `TOP`.
export const TOP_PLAY = 0x7f;
export const OWED = 0xf80;
export const STOPPED = 0x1000;
/** Reversing twice carries into the next bit, which is left unused. */
export const REVERSED = 0x2000;
/** The other player moves again, so this turn is an empty one. */
export const WAITING = 0x8000;
/** The cards laid in the run so far. */
export const RUN = 0x30000;
export const ONE_IN_RUN = 0x10000;
/** The mover may play the card that they drew. `STOPPED` is set too, since a pass draws nothing. */
export const DREW = 0x80000;

export function luckOf(seat: i32): i32 {
  return LUCK + 4 * seat * COLUMN_BYTES;
}
