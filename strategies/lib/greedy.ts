import {
  type CardSet,
  countCards,
  firstCard,
  longestSuit,
  type Move,
  play,
  Rank,
  rankOf,
  rankSet,
  suitOf,
  suitSet,
  type View,
  withoutFirst,
} from 'prsi-sim/core';

const OVERS = rankSet(Rank.Over);

/** Among playable cards, of which there must be one. */
export const greedyPlay = (hand: CardSet, playable: CardSet): Move => {
  const counted = hand & ~OVERS;
  const plain = playable & ~OVERS;
  if (plain === 0) return play(firstCard(playable), longestSuit(counted));
  let best = firstCard(plain);
  if (withoutFirst(plain) === 0) return best;
  let bestScore = -4;
  for (let rest = plain; rest !== 0; rest = withoutFirst(rest)) {
    const card = firstCard(rest);
    const score =
      2 * countCards(counted & suitSet(suitOf(card))) - countCards(counted & rankSet(rankOf(card)));
    if (score > bestScore) {
      best = card;
      bestScore = score;
    }
  }
  return best;
};

/** Greedy's move, which is also what every player does in the searches' playouts. */
export const greedyMove = (view: View): Move =>
  view.playable === 0 ? view.pass : greedyPlay(view.hand, view.playable);
