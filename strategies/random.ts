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
  type View,
} from 'prsi-sim/core';

class RandomPlayer implements Player {
  constructor(
    private readonly rng: Rng,
    private readonly mayPass: boolean,
  ) {}

  choose(view: View): Move {
    const playable = view.playable;
    if (playable === 0) return view.pass;
    const cards = countCards(playable);
    const pick = this.rng.below(this.mayPass === true && view.canPass ? cards + 1 : cards);
    if (pick === cards) return view.pass;
    const card = nthCard(playable, pick);
    return rankOf(card) === Rank.Over ? play(card, this.rng.below(4)) : card;
  }
}

export default defineStrategy({
  name: 'random',
  description: 'Plays a random playable card, and names a random suit.',
  options: {
    pass: { default: false, description: 'Count passing as one more choice wherever it is legal.' },
  },
  create: ({ rng, options }) => new RandomPlayer(rng, options.pass),
});
