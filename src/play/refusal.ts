import {
  type Card,
  type CardName,
  cardOf,
  countCards,
  hasCard,
  NO_CARD,
  nameOf,
  namesOf,
  OVERS,
  rankOf,
  type Suit,
} from '../engine/cards.js';
import { isPlay, type Move, play, playedCard, STAND } from '../engine/moves.js';
import type { View } from '../engine/view.js';

/** Why a person's move is refused. */
export type Refusal =
  | { why: 'unknown'; typed: string }
  | { why: 'no-such-number'; held: number }
  | { why: 'not-held'; card: Card }
  | { why: 'no-over' }
  | { why: 'owed'; owed: number; answers: CardName[]; canPass: boolean }
  | { why: 'stopped'; top: Card; answers: CardName[]; canPass: boolean }
  | { why: 'only-drawn'; card: Card; canPass: boolean }
  | { why: 'only-run'; joiners: CardName[] }
  | { why: 'must-play' }
  | { why: 'nothing-to-stand'; stops: CardName[] }
  | { why: 'not-last'; name: CardName }
  | { why: 'over-on-over' }
  | { why: 'mismatch'; card: Card; suit: Suit; top: Card; rankGoes: boolean };

function pendingRefusal(view: View): Refusal | undefined {
  const { owed, canPass, top } = view;
  // The top card is no answer to itself, though its rank may be.
  const answers = namesOf(view.answersTo(top)).filter(
    ({ rank, suit }) => suit === undefined || cardOf(suit, rank) !== top,
  );
  if (view.run > 0) return { why: 'only-run', joiners: namesOf(view.playable) };
  if (view.drawn !== NO_CARD) return { why: 'only-drawn', card: view.drawn, canPass };
  if (view.stopped) return { why: 'stopped', top, answers, canPass };
  return owed > 0 ? { why: 'owed', owed, answers, canPass } : undefined;
}

function cardRefusal(view: View, card: Card): Refusal | undefined {
  const { top, suit } = view;
  if (hasCard(view.playable, card)) return undefined;
  if (!hasCard(view.hand, card)) return { why: 'not-held', card };
  const notLast = view.cardsWith('notLast');
  if (hasCard(notLast, card) && countCards(view.hand) === 1) {
    const wholeRank = namesOf(notLast).find((name) => name.rank === rankOf(card) && name.suit === undefined);
    return { why: 'not-last', name: wholeRank ?? nameOf(card) };
  }
  const barredOvers = OVERS & ~view.followersOf(play(top, suit));
  return (
    pendingRefusal(view) ??
    (hasCard(barredOvers, card)
      ? { why: 'over-on-over' }
      : { why: 'mismatch', card, suit, top, rankGoes: barredOvers === 0 })
  );
}

/** Why the player may not make a move, if they may not. An over need not have named its suit yet. */
export function refusalOf(view: View, move: Move): Refusal | undefined {
  if (isPlay(move)) return cardRefusal(view, playedCard(move));
  if (move === view.pass && view.canPass) return undefined;
  return (
    pendingRefusal(view) ??
    (move === STAND
      ? { why: 'nothing-to-stand', stops: namesOf(view.cardsWith('skip')) }
      : { why: 'must-play' })
  );
}
