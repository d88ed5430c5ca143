import {
  firstCard,
  hasCard,
  isPlay,
  type Move,
  namedSuit,
  play,
  playedCard,
  Rank,
  rankOf,
  rankSet,
  type View,
  withoutFirst,
} from 'prsi-sim/core';
import { greedyMove } from './greedy.js';

const OVERS = rankSet(Rank.Over);

/** 28 plain cards, an over naming each suit, and the pass. */
export const MAX_CANDIDATES = 33;

/**
 * Writes the moves worth searching from `at` on, the policy's own first, and returns their number.
 * One over stands for all, since its printed suit does not count.
 */
export function listCandidates(view: View, withPass: boolean, moves: Int32Array, at: number): number {
  const playable = view.playable;
  const favourite = greedyMove(view);
  let end = at;
  moves[end++] = favourite;
  for (let rest = playable & ~OVERS; rest !== 0; rest = withoutFirst(rest)) {
    if (firstCard(rest) !== favourite) moves[end++] = firstCard(rest);
  }
  for (let suit = 0; suit < 4 && (playable & OVERS) !== 0; suit++) {
    const move = play(firstCard(playable & OVERS), suit);
    if (move !== favourite) moves[end++] = move;
  }
  if (withPass && playable !== 0 && view.canPass) moves[end++] = view.pass;
  return end - at;
}

/** Whether the playable overs differ in their effects, so that one cannot stand for all. */
export function oversDiffer(view: View): boolean {
  const overs = view.playable & OVERS;
  const splits = (set: number): boolean => (overs & set) !== 0 && (overs & ~set) !== 0;
  return splits(view.cardsWith('notLast')) || splits(view.cardsWith('single'));
}

const isOver = (move: Move): boolean => isPlay(move) && rankOf(playedCard(move)) === Rank.Over;

/** Whether a network rates one move for both: they are the same, or overs that differ only in print. */
export function areAlike(view: View, a: Move, b: Move): boolean {
  if (!isOver(a) || !isOver(b)) return a === b;
  const agree = (cards: number): boolean => hasCard(cards, playedCard(a)) === hasCard(cards, playedCard(b));
  return namedSuit(a) === namedSuit(b) && agree(view.cardsWith('notLast')) && agree(view.cardsWith('single'));
}

/** The candidate that stands for a legal move. */
export function candidateFor(view: View, move: Move): Move {
  return isOver(move) ? play(firstCard(view.playable & OVERS), namedSuit(move)) : move;
}

/** With one card or none to play, there is nothing to search. */
export const isForced = (view: View): boolean => view.playable === 0 || withoutFirst(view.hand) === 0;

/** 28 plain cards, four overs naming each suit, and the pass. */
export const MAX_MOVES = 45;
