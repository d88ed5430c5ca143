import { countCards, defineStrategy, nthCard, play, Rank, rankOf } from 'prsi-sim';

export default defineStrategy({
  name: 'random',
  description: 'Plays a random playable card, and names a random suit.',
  options: {
    pass: { default: false, description: 'Count passing as one more choice wherever it is legal.' },
  },
  create: ({ rng, options }) => ({
    choose(view) {
      const playable = view.playable;
      if (playable === 0) return view.pass;
      const cards = countCards(playable);
      const pick = rng.below(options.pass && view.canPass ? cards + 1 : cards);
      if (pick === cards) return view.pass;
      const card = nthCard(playable, pick);
      return rankOf(card) === Rank.Over ? play(card, rng.below(4)) : card;
    },
  }),
});
