import {
  countCards,
  defineStrategy,
  type Move,
  nthCard,
  type Player,
  play,
  Rank,
  type Rng,
  rankOf,
  rankSet,
  suitSet,
  type View,
} from 'prsi-sim/core';

const OVERS = rankSet(Rank.Over);

class KrejcaPlayer implements Player {
  constructor(private readonly rng: Rng) {}

  choose(view: View): Move {
    const overIsOnTop = rankOf(view.top) === Rank.Over;
    let candidates = overIsOnTop ? view.playable : view.playable & (~OVERS | suitSet(view.suit));
    if (candidates === 0) {
      if (view.canPass) return view.pass;
      candidates = view.playable;
    }
    const card = nthCard(candidates, this.rng.below(countCards(candidates)));
    return rankOf(card) === Rank.Over ? play(card, this.rng.below(4)) : card;
  }
}

export default defineStrategy({
  name: 'krejca',
  description: "The Java game's computer: random, but its overs follow suit or rank like other cards.",
  create: ({ rng }) => new KrejcaPlayer(rng),
});
