// What the player who moves next may hold. Most moves of a turn leave that alone, so it is worked out once for them.
import * as at from '../../../engine/observation-layout';
import { OVERS } from '../../../kernel/assembly/cards';
import { RIVAL } from '../layout';
import { after } from './afterstate';
import { cardsOf, drawers, EVERY_SUIT, ranksIn, some, stoppers, tempo, upTo } from './kinds';
import { seen, seenOf } from './observation';
import { ODDS_GRADES, oddsGrade, oddsRow } from './odds';

// The cards known to be theirs, and how many more they hold.
export let known = 0;
export let hidden = 0;
export let rivalSize = 0;
export let unseen = 0;
let odds = 0;
/** Which of the others all this is about. */
let rival = -1;

/** The parts of features that do not depend on the mover's hand. */
@unmanaged
class Parts {
  // A byte for each suit.
  knownInSuit: i32;
  threatInSuit: i32;
  chanceInSuit: i32;
  unseenInSuit: i32;
  // A byte for each of drawers, stoppers and overs.
  countInKind: i32;
  chanceInKind: i32;
  /** The cards of the ranks that the rival is known to hold, and of those that they cannot hold. */
  knownRanks: i32;
  safeRanks: i32;
  /** How many slow cards they probably hold. */
  slowCards: i32;
  habits: i32;
  bluffs: i32;
  attacks: i32;
}

export const parts = changetype<Parts>(RIVAL);

/** How likely the rival is to hold any of these cards. */
export function rivalOdds(cards: i32): i32 {
  return select(ODDS_GRADES - 1, oddsGrade(odds, popcnt(unseen & cards)), (known & cards) !== 0);
}

/** 2 if the rival is known to hold any of these cards, 1 if they may, otherwise 0. */
export function rivalMay(cards: i32): i32 {
  return max(2 * some(known & cards), some(unseen & cards));
}

/** From 0 to 3: how lately the rival passed on all of these cards that they might hold. */
export function denial(cards: i32): i32 {
  const possible = cards & (unseen | known);
  const grade =
    i32((possible & ~seenOf(rival, at.DECLINED)) === 0) +
    i32((possible & ~seenOf(rival, at.DECLINED + 1)) === 0) +
    i32((possible & ~seenOf(rival, at.DECLINED + 3)) === 0);
  return select(grade, 0, possible !== 0);
}

function readSuits(): void {
  const chosen = seenOf(rival, at.CHOSEN_SUIT);
  const favour = 1 + seenOf(rival, at.WAS_NAMED);
  for (let suit = 0; suit < 4; suit++) {
    const cards = cardsOf(suit);
    const slow = cards & ~tempo;
    const rivalTempo = rivalMay(cards & drawers) * 3 + rivalMay(cards & stoppers);
    const threat = (upTo(4, known & slow) * 9 + rivalTempo) * 3 + upTo(2, unseen & slow);
    setByte(offsetof<Parts>('knownInSuit'), suit, upTo(4, known & slow));
    setByte(offsetof<Parts>('threatInSuit'), suit, threat);
    setByte(offsetof<Parts>('chanceInSuit'), suit, rivalOdds(cards) * 4 + denial(cards));
    setByte(
      offsetof<Parts>('unseenInSuit'),
      suit,
      upTo(5, unseen & slow) * 3 + select(favour, 0, suit === chosen),
    );
  }
}

function readKind(kind: i32, cards: i32): void {
  setByte(offsetof<Parts>('countInKind'), kind, upTo(4, known & cards) * 4 + upTo(3, unseen & cards));
  setByte(offsetof<Parts>('chanceInKind'), kind, rivalOdds(cards) * 4 + denial(cards));
}

function setByte(field: usize, index: i32, value: i32): void {
  store<u8>(field + index, value, RIVAL);
}

/** What the rival's way of playing shows. */
function readHabits(): void {
  const draws = seenOf(rival, at.RECENT_DRAWS);
  const bluffs = seenOf(rival, at.BLUFFS);
  // To pass on more known cards than they have drawn since is a choice.
  const isWary = i32(bluffs > 0 || popcnt(known & seenOf(rival, at.DECLINED + 2)) > 2);
  parts.habits = min(popcnt(draws), 6) * 6 + min(rivalSize >> 1, 5);
  parts.bluffs = (min(bluffs, 2) + isWary) * 8 + (draws & 7);
  parts.attacks =
    (min(seenOf(rival, at.OVERS_PLAYED), 3) * 5 + min(seenOf(rival, at.ATTACKS_PLAYED), 4)) * 2 + isWary;
}

function readRival(): void {
  known = seenOf(rival, at.KNOWN);
  rivalSize = seenOf(rival, at.SIZE);
  hidden = rivalSize - popcnt(known);
  odds = oddsRow(popcnt(unseen), hidden);
  parts.knownRanks = ranksIn(known) * EVERY_SUIT;
  parts.safeRanks = ~(ranksIn(known | unseen) * EVERY_SUIT);
  parts.slowCards =
    popcnt(known & ~tempo) + (hidden * popcnt(unseen & ~tempo) + popcnt(unseen) / 2) / max(1, popcnt(unseen));
  readSuits();
  readKind(0, drawers);
  readKind(1, stoppers);
  readKind(2, OVERS);
  readHabits();
}

export function forgetRival(): void {
  rival = -1;
}

/** Makes all this true of the afterstate. */
export function meetRival(): void {
  const stillUnseen = seen(at.UNSEEN) & ~after.hand;
  if (rival === after.rival && unseen === stillUnseen) return;
  rival = after.rival;
  unseen = stillUnseen;
  readRival();
}
