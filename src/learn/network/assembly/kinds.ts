// Cards by what they do under the observation's rules, and ways to count them.
import * as at from '../../../engine/observation-layout';
import { OVERS } from '../../../kernel/assembly/cards';
import { seen } from './observation';

/** One card of each suit, to spread a set of ranks over the deck. */
export const EVERY_SUIT = 0x01010101;
export const USUAL_DEBT = 2;

// A tempo card keeps the turn between two players, unless it is answered.
export let drawers = 0;
export let stoppers = 0;
export let tempo = 0;
export let plain = 0;
/** Most rules have none, and pass their groups by. */
export let hasRareKinds = false;

export function readKinds(): void {
  drawers = seen(at.DRAWERS);
  stoppers = seen(at.SKIPPERS) | seen(at.REPEATERS);
  tempo = drawers | stoppers;
  plain = ~(tempo | OVERS | seen(at.JOKERS) | seen(at.CANCELLERS));
  let rare = ~(plain | tempo | OVERS) | (tempo & ~seen(at.COUNTERS));
  rare |= seen(at.JOKERS) | seen(at.OPENERS) | seen(at.NOT_LAST) | seen(at.REVERSERS);
  for (let rest = drawers; rest !== 0; rest &= rest - 1) rare |= seen(at.DEBTS + ctz(rest)) ^ USUAL_DEBT;
  hasRareKinds = rare !== 0;
}

export function upTo(most: i32, cards: i32): i32 {
  return min(popcnt(cards), most);
}

export function some(cards: i32): i32 {
  return i32(cards !== 0);
}

export function byteOf(bytes: i32, index: i32): i32 {
  return (bytes >> (index << 3)) & 0xff;
}

/** A suit's cards, but for its over. */
export function cardsOf(suit: i32): i32 {
  return (0xff & ~OVERS) << (suit << 3);
}

/** The ranks that occur in a set, as one suit's byte. */
export function ranksIn(cards: i32): i32 {
  const halves = cards | (cards >> 16);
  return (halves | (halves >> 8)) & 0xff;
}

/** The seven of each suit that occurs in a set. */
export function suitsIn(cards: i32): i32 {
  return ((((cards & 0x7f7f7f7f) + 0x7f7f7f7f) | cards) >>> 7) & EVERY_SUIT;
}

/** The cards that share a suit or a rank with any of these. */
export function matching(cards: i32): i32 {
  return (suitsIn(cards) * 0xff) | (ranksIn(cards) * EVERY_SUIT);
}
