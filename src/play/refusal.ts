import { type Card, cardsOf, countCards, hasCard, NO_CARD, Rank, rankOf } from '../engine/cards.js';
import { answersTo, followersOf } from '../engine/effects.js';
import { isPlay, type Move, play, STAND } from '../engine/moves.js';
import type { View } from '../engine/view.js';
import type { Refusal } from './language.js';

function pendingRefusal(view: View): Refusal | undefined {
  const { owed, canPass } = view;
  if (view.drawn !== NO_CARD) return { why: 'only-drawn', card: view.drawn, canPass };
  if (view.stopped) return { why: 'stopped', canAnswer: view.rules.aceCounter, canPass };
  return owed > 0
    ? { why: 'owed', owed, answers: cardsOf(answersTo(view.rules, view.top)), canPass }
    : undefined;
}

function cardRefusal(view: View, card: Card): Refusal | undefined {
  const { rules, top, suit } = view;
  if (hasCard(view.playable, card)) return undefined;
  if (!hasCard(view.hand, card)) return { why: 'not-held', card };
  if (rules.noSevenLast && rankOf(card) === Rank.Seven && countCards(view.hand) === 1)
    return { why: 'seven-last' };
  const isBarredOver = rankOf(card) === Rank.Over && !hasCard(followersOf(rules, play(top, suit)), card);
  return (
    pendingRefusal(view) ?? (isBarredOver ? { why: 'over-on-over' } : { why: 'mismatch', card, suit, top })
  );
}

/** Why the player may not make a move, if they may not. An over need not have named its suit yet. */
export function refusalOf(view: View, move: Move): Refusal | undefined {
  if (isPlay(move)) return cardRefusal(view, move & 31);
  if (move === view.pass && view.canPass) return undefined;
  return pendingRefusal(view) ?? { why: move === STAND ? 'nothing-to-stand' : 'must-play' };
}
