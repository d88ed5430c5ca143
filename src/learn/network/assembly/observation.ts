// Reads the observation that TypeScript has put in memory.
import * as at from '../../../engine/observation-layout';
import { isOver } from '../../../kernel/assembly/cards';
import { OBSERVATION } from '../layout';

export function seen(field: i32): i32 {
  return load<i32>(4 * field, OBSERVATION);
}

/** Of another player: 0 is the next to move. */
export function seenOf(other: i32, field: i32): i32 {
  return seen(at.OTHERS + other * at.OTHER_WORDS + field);
}

/** Where `FOLLOWERS` has a top card. */
export function topIndex(card: i32, suit: i32): i32 {
  return select(32 + suit, card, isOver(card));
}
