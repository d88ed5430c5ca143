// The baselines' choices in all the games in lanes. They give the card, but for an over that of the suit to name.

import { ACE_FIRST, GREEDY, KREJCA } from '../layout';
import { ACES, OVERS, SEVENS } from './cards';
import { luckOf, MOVE_ROW, PLAYABLE, TOP } from './columns';
import { rowsOf } from './lane-rules';
import { takeWords } from './lane-streams';
import { chosenCards, handAfter, mover, width } from './lanes';
import { rules } from './state';
import { all, below, firstOf, isNone, nextSuit, oppositeSuit, orElse, sizesOf, suitsOf } from './vectors';

/** The first of `cards` in a suit whose byte of `merits` is the highest. */
function bestOf(cards: v128, merits: v128): v128 {
  const half = i8x16.max_u(merits, oppositeSuit(merits));
  return firstOf(v128.and(cards, i8x16.eq(merits, i8x16.max_u(half, nextSuit(half)))));
}

function isNoneInSuit(sets: v128): v128 {
  return i8x16.eq(sets, all(0));
}

function greedyChoice(hand: v128, playable: v128): v128 {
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

function aceFirstChoice(hand: v128, playable: v128): v128 {
  const plain = v128.andnot(playable, all(OVERS));
  const inFirstSuit = v128.and(plain, suitsOf(firstOf(plain)));
  const card = firstOf(
    orElse(v128.and(plain, all(ACES)), orElse(v128.andnot(inFirstSuit, all(SEVENS)), inFirstSuit)),
  );
  return orElse(card, bestOf(all(OVERS), i8x16.popcnt(v128.xor(hand, firstOf(playable)))));
}

/** The card at each index, or none past the last. */
function nthOf(sets: v128, indexes: v128): v128 {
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

/** The over of the suit that a random word picks. */
function suitAtRandom(words: v128): v128 {
  return v128.and(all(OVERS), i8x16.eq(i32x4.mul(i32x4.shr_u(words, 30), all(0x01010101)), all(0x03020100)));
}

/** The cards that `krejca` chooses among. */
function krejcaCards(playable: v128, top: v128): v128 {
  const isOnOver = i32x4.eq(v128.and(top, all(7)), all(5));
  const suit = i8x16.eq(i32x4.mul(v128.and(top, all(0x60)), all(0x01010101)), all(0x60402000));
  const cards = v128.and(playable, v128.or(v128.or(isOnOver, suit), all(~OVERS)));
  return rules.voluntaryDraw ? cards : orElse(cards, playable);
}

/** Of several overs, the first is played. */
function setChoice(cards: i32, at: i32, playable: v128, choice: v128): void {
  const card = orElse(v128.andnot(choice, all(OVERS)), firstOf(playable));
  v128.store(cards + at, card);
  v128.store(at, rowsOf(card, choice), MOVE_ROW);
}

// A loop that tests at its end lets V8 keep its constants in registers.
export function chooseGreedily(): void {
  const end = width;
  const cards = chosenCards();
  const hands = handAfter(0);
  let at = 0;
  do {
    const playable = v128.load(at, PLAYABLE);
    setChoice(cards, at, playable, greedyChoice(v128.load(hands + at), playable));
    at += 16;
  } while (at < end);
}

function chooseAceFirst(): void {
  const end = width;
  const cards = chosenCards();
  const hands = handAfter(0);
  let at = 0;
  do {
    const playable = v128.load(at, PLAYABLE);
    setChoice(cards, at, playable, aceFirstChoice(v128.load(hands + at), playable));
    at += 16;
  } while (at < end);
}

function chooseAtRandom(isKrejca: bool, countsPass: bool): void {
  const end = width;
  const cards = chosenCards();
  const luck = luckOf(mover);
  let at = 0;
  do {
    const playable = v128.load(at, PLAYABLE);
    const choices = isKrejca ? krejcaCards(playable, v128.load(at, TOP)) : playable;
    const words = takeWords(luck + at, isNone(choices));
    const card = nthOf(choices, below(words, i32x4.add(sizesOf(choices), all(i32(countsPass)))));
    const named = suitAtRandom(takeWords(luck + at, isNone(v128.and(card, all(OVERS)))));
    v128.store(cards + at, card);
    v128.store(at, rowsOf(card, named), MOVE_ROW);
    at += 16;
  } while (at < end);
}

/** `passes` is the option of `random`. */
export function chooseInLanes(kind: i32, passes: bool): void {
  if (kind === GREEDY) chooseGreedily();
  else if (kind === ACE_FIRST) chooseAceFirst();
  else chooseAtRandom(kind === KREJCA, passes && rules.voluntaryDraw);
}
