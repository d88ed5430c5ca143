import {
  type CardSet,
  countCards,
  defineStrategy,
  firstCard,
  longestSuit,
  type Move,
  type Player,
  play,
  Rank,
  rankOf,
  rankSet,
  suitOf,
  suitSet,
  withoutFirst,
} from 'prsi-sim';

const OVERS = rankSet(Rank.Over);

/** Greedy's choice among playable cards, of which there must be one. The searches play out with it. */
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

const player: Player = {
  choose: (view) => (view.playable === 0 ? view.pass : greedyPlay(view.hand, view.playable)),
};

export default defineStrategy({
  name: 'greedy',
  description: 'Plays from its longest suit, keeps cards of one rank together, and saves its overs.',
  create: () => player,
});
