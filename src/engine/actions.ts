// Moves as learning programs number them: 0 to 31 play that card, 32 + 4 × printed suit + named suit plays an over,
// and 48 passes.
import { type CardSet, cardOf, DECK_SIZE, OVERS, Rank, suitOf } from './cards.js';
import { isPlay, type Move, namedSuit, namesSuit, play, playedCard } from './moves.js';
import type { View } from './view.js';

export const PASS_ACTION = 48;

export const isAction = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= PASS_ACTION;

export function moveOfAction(action: number, view: View): Move {
  if (action < DECK_SIZE) return action;
  return action === PASS_ACTION ? view.pass : play(cardOf((action >> 2) & 3, Rank.Over), action & 3);
}

export function actionOfMove(move: Move): number {
  if (!isPlay(move)) return PASS_ACTION;
  return namesSuit(move) ? DECK_SIZE + 4 * suitOf(playedCard(move)) + namedSuit(move) : move;
}

const overActions = (playable: CardSet, suit: number): number =>
  ((playable >> cardOf(suit, Rank.Over)) & 1) * (15 << (4 * suit));

/** Two words, with a bit for each legal action. */
export function writeMask(view: View, words: Int32Array, at: number): void {
  const { playable } = view;
  let rest = view.canPass ? 1 << (PASS_ACTION - DECK_SIZE) : 0;
  for (let suit = 0; suit < 4; suit++) rest |= overActions(playable, suit);
  words[at] = playable & ~OVERS;
  words[at + 1] = rest;
}
