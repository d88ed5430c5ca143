import { type Card, countCards, hasCard, NO_CARD, nameOf, namesOf, OVERS, rankOf } from '../engine/cards.js';
import { isPlay, type Move, play, playedCard, STAND } from '../engine/moves.js';
import type { View } from '../engine/view.js';
import { answerNames } from './debt-rules.js';
import type { Language } from './english.js';

/** Why a person's move is refused, to be put in any language. */
export type Refusal = (say: Language['refusals']) => string;

function pendingRefusal(view: View): Refusal | undefined {
  const { owed, canPass, top, drawn, playable } = view;
  const barred = countCards(view.hand) === 1 ? view.cardsWith('notLast') : 0;
  const answers = answerNames(view.ruleTable.responses[top] & ~barred, top);
  if (view.run > 0) return (say) => say.onlyRun(namesOf(playable));
  if (drawn !== NO_CARD) return (say) => say.onlyDrawn(drawn, canPass);
  if (view.stopped) return (say) => say.stopped(top, answers, canPass);
  return owed > 0 ? (say) => say.owed(owed, answers, canPass) : undefined;
}

function cardRefusal(view: View, card: Card): Refusal | undefined {
  const { top, suit } = view;
  if (hasCard(view.playable, card)) return undefined;
  if (!hasCard(view.hand, card)) return (say) => say.notHeld(card);
  const notLast = view.cardsWith('notLast');
  if (hasCard(notLast, card) && countCards(view.hand) === 1) {
    const wholeRank = namesOf(notLast).find((name) => name.rank === rankOf(card) && name.suit === undefined);
    return (say) => say.notLast(wholeRank ?? nameOf(card));
  }
  const barredOvers = OVERS & ~view.followersOf(play(top, suit));
  const unfitting: Refusal = (say) =>
    hasCard(barredOvers, card) ? say.overOnOver : say.mismatch(card, suit, top, barredOvers === 0);
  return pendingRefusal(view) ?? unfitting;
}

/** Why the player may not make a move, if they may not. An over need not have named its suit yet. */
export function refusalOf(view: View, move: Move): Refusal | undefined {
  if (isPlay(move)) return cardRefusal(view, playedCard(move));
  if (move === view.pass && view.canPass) return undefined;
  const stoppers = namesOf(view.cardsWith('skip'));
  const unstopped: Refusal = (say) => (stoppers.length > 0 ? say.notStopped(stoppers) : say.noStops);
  return pendingRefusal(view) ?? (move === STAND ? unstopped : (say) => say.mustPlay);
}
