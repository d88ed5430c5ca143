// What each card does under a rule set, worked out once so that a move costs a few table reads.
import {
  ACES,
  ALL_CARDS,
  type Card,
  type CardSet,
  cardSet,
  GREEN_KING,
  GREEN_SEVEN,
  OVERS,
  Rank,
  rankOf,
  rankSet,
  SEVENS,
  suitSet,
} from './cards.js';
import { DRAW, type Move, namedSuit, playedCard } from './moves.js';
import type { Rules } from './rules.js';

const GREEN_KING_PENALTY = 4;

/** The cards that the next player owes for `card`. */
export function debtOf(rules: Rules, card: Card): number {
  if (rankOf(card) === Rank.Seven) return rules.sevenPenalty;
  return card === GREEN_KING && rules.greenKing !== 'off' ? GREEN_KING_PENALTY : 0;
}

/** The cards that go on `move` when nothing is pending. */
export function followersOf(rules: Rules, move: Move): CardSet {
  const rank = rankOf(playedCard(move));
  if (rank === Rank.Eight && rules.eightReverses) return ALL_CARDS;
  const cards = suitSet(namedSuit(move)) | rankSet(rank) | OVERS;
  return rank === Rank.Over && !rules.overOnOver ? cards & ~OVERS : cards;
}

/** The cards that go on `move` straight after it is made. */
export function answersTo(rules: Rules, move: Move): CardSet {
  const card = playedCard(move);
  const stacks = rules.greenKing === 'stack';
  if (rankOf(card) === Rank.Ace) return rules.aceCounter ? ACES : 0;
  if (rankOf(card) === Rank.Seven) {
    return (rules.sevenCounter ? SEVENS : 0) | (stacks && card === GREEN_SEVEN ? cardSet(GREEN_KING) : 0);
  }
  if (debtOf(rules, card) > 0) return stacks ? cardSet(GREEN_SEVEN) : 0;
  return followersOf(rules, move);
}

/** `effect` of every play, indexed by move. */
export function tabulate(effect: (move: Move) => number): Int32Array {
  return Int32Array.from({ length: DRAW }, (_, move) => effect(move));
}
