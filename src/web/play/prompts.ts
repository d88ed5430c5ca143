// What the page says about the person's turn.
import { type Card, cardSet, cardsOf, NO_CARD } from '../../engine/cards.js';
import { DRAW, isPlay, type Move, playedCard } from '../../engine/moves.js';
import type { View } from '../../engine/view.js';
import { chanceText, drawsUntil } from '../../play/narration.js';
import type { Estimate } from '../../strategy/contract.js';
import type { Note } from '../board/scene.js';
import type { Wording } from '../words/wording.js';

export function turnText(view: View, { say, words }: Wording): string {
  if (view.run > 0) return say.mayGoOn(view.runDebt);
  if (view.drawn !== NO_CARD) return say.mayPlayDrawn(view.drawn);
  if (view.stopped) return `${words.yourTurn} ${say.stopped(view.top)}`;
  if (view.owed > 0) return `${words.yourTurn} ${say.owes(view.owed)}`;
  const hasRun = cardsOf(view.playable).some(
    (card) => (view.joinersOf(card) & view.hand & ~cardSet(card)) !== 0,
  );
  return hasRun ? `${words.yourTurn} ${words.mayLaySeveral}` : words.yourTurn;
}

export function passText(view: View | undefined, { words }: Wording): string {
  if (view && drawsUntil(view)) return words.drawUntil;
  if (!view || view.pass === DRAW) return words.draw(view?.owed ?? 0);
  if (view.run > 0) return words.endRun;
  return view.drawn === NO_CARD ? words.stand : words.keep;
}

/** `estimates` are best first. */
export function noteOn(estimates: Estimate[], isMeant: (move: Move) => boolean): Note | undefined {
  const at = estimates.findIndex(({ move }) => isMeant(move));
  return at < 0 ? undefined : { text: chanceText(estimates[at].chance), isBest: at === 0 };
}

/** An over has the chance of its best suit. */
export const cardNote = (estimates: Estimate[], card: Card): Note | undefined =>
  noteOn(estimates, (move) => isPlay(move) && playedCard(move) === card);
