import {
  type CardSet,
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

/** 28 plain cards, four overs naming each suit, and the pass. */
export const MAX_MOVES = 45;

/** One over stands for all, unless they differ. */
function oversToTry(view: View): CardSet {
  const overs = view.playable & OVERS;
  return view.oversDiffer ? overs : overs & ~withoutFirst(overs);
}

/** Writes the moves worth searching from `at` on, the policy's own first, and returns their number. */
export function listCandidates(view: View, withPass: boolean, moves: Int32Array, at: number): number {
  const playable = view.playable;
  const favourite = greedyMove(view);
  let end = at;
  moves[end++] = favourite;
  for (let rest = playable & ~OVERS; rest !== 0; rest = withoutFirst(rest)) {
    if (firstCard(rest) !== favourite) moves[end++] = firstCard(rest);
  }
  for (let rest = oversToTry(view); rest !== 0; rest = withoutFirst(rest)) {
    for (let suit = 0; suit < 4; suit++) {
      const move = play(firstCard(rest), suit);
      if (move !== favourite) moves[end++] = move;
    }
  }
  if (withPass && playable !== 0 && view.canPass) moves[end++] = view.pass;
  return end - at;
}

/** Whether the playable overs differ in any way, so that each needs its own estimate. */
export function needsEveryOver(view: View): boolean {
  const overs = view.playable & OVERS;
  const splits = (set: number): boolean => (overs & set) !== 0 && (overs & ~set) !== 0;
  return view.oversDiffer || splits(view.cardsWith('notLast')) || splits(view.cardsWith('single'));
}

const isOver = (move: Move): boolean => isPlay(move) && rankOf(playedCard(move)) === Rank.Over;

/** Whether a network rates one move for both: they are the same, or overs that differ only in print. */
export function areAlike(view: View, a: Move, b: Move): boolean {
  if (!isOver(a) || !isOver(b) || view.oversDiffer) return a === b;
  const agree = (cards: number): boolean => hasCard(cards, playedCard(a)) === hasCard(cards, playedCard(b));
  return namedSuit(a) === namedSuit(b) && agree(view.cardsWith('notLast')) && agree(view.cardsWith('single'));
}

/** The candidate that stands for a legal move. */
export function candidateFor(view: View, move: Move): Move {
  return isOver(move) ? play(firstCard(view.playable & OVERS), namedSuit(move)) : move;
}

/** With one card or none to play, there is nothing to search. */
export const isForced = (view: View): boolean => view.playable === 0 || withoutFirst(view.hand) === 0;
