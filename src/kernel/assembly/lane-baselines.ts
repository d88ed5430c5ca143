// The baselines' choices in four games at once, without a branch. A choice is the card that will count as
// being on top: for an over, the over of the suit that it names. It means nothing where no card is playable.
import { ACES, OVERS, SEVENS } from './cards';
import { all, firstOf, isNone, nextSuit, oppositeSuit, orElse, pick, suitsOf } from './vectors';

/** The first of `cards` in a suit whose byte of `merits` is the highest. */
function bestOf(cards: v128, merits: v128): v128 {
  const half = i8x16.max_u(merits, oppositeSuit(merits));
  return firstOf(v128.and(cards, i8x16.eq(merits, i8x16.max_u(half, nextSuit(half)))));
}

function isNoneInSuit(sets: v128): v128 {
  return i8x16.eq(sets, all(0));
}

export function greedyChoice(hand: v128, playable: v128): v128 {
  const counted = v128.andnot(hand, all(OVERS));
  // With only overs to play, all four compete, and the longest suit wins.
  const cards = orElse(v128.andnot(playable, all(OVERS)), all(OVERS));
  // The cards whose rank is also held in at least one other suit, in two, and in all three.
  const next = nextSuit(counted);
  const opposite = oppositeSuit(counted);
  const previous = oppositeSuit(next);
  const either = v128.or(next, opposite);
  const both = v128.and(next, opposite);
  const inOne = v128.or(either, previous);
  const inTwo = v128.or(both, v128.and(either, previous));
  const inThree = v128.and(both, previous);
  // In each suit, the cards with the fewest of their rank. Every step up costs one point of merit.
  const allInOne = isNoneInSuit(v128.andnot(cards, inOne));
  const allInTwo = isNoneInSuit(v128.andnot(cards, inTwo));
  const allInThree = isNoneInSuit(v128.andnot(cards, inThree));
  const worse = v128.or(
    v128.or(v128.andnot(inOne, allInOne), v128.andnot(inTwo, allInTwo)),
    v128.andnot(inThree, allInThree),
  );
  const lengths = i8x16.popcnt(counted);
  const points = i8x16.add(i8x16.add(lengths, lengths), i8x16.splat(2));
  const merits = i8x16.add(i8x16.add(points, allInOne), i8x16.add(allInTwo, allInThree));
  return bestOf(v128.andnot(cards, worse), v128.andnot(merits, isNoneInSuit(cards)));
}

export function aceFirstChoice(hand: v128, playable: v128): v128 {
  const plain = v128.andnot(playable, all(OVERS));
  const inFirstSuit = v128.and(plain, suitsOf(firstOf(plain)));
  const card = firstOf(
    orElse(v128.and(plain, all(ACES)), orElse(v128.andnot(inFirstSuit, all(SEVENS)), inFirstSuit)),
  );
  return orElse(card, bestOf(all(OVERS), i8x16.popcnt(v128.xor(hand, firstOf(playable)))));
}

/** The card at each index, or none past the last. */
export function nthOf(sets: v128, indexes: v128): v128 {
  let rest = sets;
  let left = indexes;
  do {
    for (let step = 0; step < 3; step++) {
      const skips = i32x4.gt_s(left, all(0));
      rest = v128.and(rest, i32x4.add(rest, skips));
      left = i32x4.add(left, skips);
    }
  } while (v128.any_true(left));
  return firstOf(rest);
}

/** `card`, or if it is an over, that of the suit which a random word picks. */
export function namingAtRandom(card: v128, words: v128): v128 {
  const suits = i32x4.mul(i32x4.shr_u(words, 30), all(0x01010101));
  const named = v128.and(all(OVERS), i8x16.eq(suits, all(0x03020100)));
  return pick(isNone(v128.and(card, all(OVERS))), card, named);
}
