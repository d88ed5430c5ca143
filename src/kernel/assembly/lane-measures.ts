// Counts choices and comebacks in lanes, as batch.ts does in one game.
import { COMEBACK_CARDS } from './batch';
import { OVERS } from './cards';
import { PLAYABLE, SIZES, TAG, TOP, WAITING } from './columns';
import { drawsWanted } from './lane-moves';
import { chosenCards, Ending, handAfter, mover, width } from './lanes';
import { rules } from './state';
import { all, hasFlag, isNone, isSingle, nextSuit, oppositeSuit } from './vectors';

/** In each byte of `SIZES`: the seat has been far behind. */
const TRAILED = 0x80808080;
/** The size of a hand that nobody holds. */
const EMPTY_SEAT = 0x40;

export function sizesAtFirst(): i32 {
  let sizes = 0;
  for (let seat = 0; seat < 4; seat++)
    sizes |= select(rules.handSize, EMPTY_SEAT, seat < rules.players) << (8 * seat);
  return sizes;
}

/** Takes in the position, and then the moves that have been chosen. A game's last move lets no winner trail. */
export function measureMoves(): void {
  const end = width;
  const cards = chosenCards();
  const hands = handAfter(0);
  const shift = 8 * mover;
  let at = 0;
  do {
    const playable = v128.load(at, PLAYABLE);
    const overs = v128.andnot(v128.and(playable, all(OVERS)), isSingle(v128.load(hands + at)));
    const choices = i32x4.add(all(1), v128.and(isSingle(playable), isNone(overs)));
    v128.store(at, i32x4.add(v128.load(at, TAG), choices), TAG);
    const flagged = v128.load(at, SIZES);
    const sizes = v128.andnot(flagged, all(TRAILED));
    const half = i8x16.min_u(sizes, oppositeSuit(sizes));
    const gaps = i8x16.sub(sizes, i8x16.min_u(half, nextSuit(half)));
    const trails = v128.and(i8x16.add(gaps, i8x16.splat(i8(0x80 - COMEBACK_CARDS))), all(TRAILED));
    const top = v128.load(at, TOP);
    const draws = i32x4.shr_u(v128.andnot(drawsWanted(top), hasFlag(top, WAITING)), 7);
    const gains = v128.or(draws, v128.not(isNone(v128.load(cards + at))));
    v128.store(at, i32x4.add(v128.or(flagged, trails), i32x4.shl(gains, shift)), SIZES);
    at += 16;
  } while (at < end);
}

/** A bit for each seat that has been far behind. */
export function trailedIn(ending: Ending): i32 {
  return ((ending.sizes & TRAILED) * 0x00204081) >>> 28;
}
