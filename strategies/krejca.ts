import { countCards, defineStrategy, nthCard, play, Rank, rankOf, rankSet, suitSet } from 'prsi-sim';

const OVERS = rankSet(Rank.Over);

export default defineStrategy({
  name: 'krejca',
  description: "The Java game's computer: random, but its overs follow suit or rank like other cards.",
  create: ({ rng }) => ({
    choose(view) {
      const overIsOnTop = rankOf(view.top) === Rank.Over;
      let candidates = overIsOnTop ? view.playable : view.playable & (~OVERS | suitSet(view.suit));
      if (candidates === 0) {
        if (view.canPass) return view.pass;
        candidates = view.playable;
      }
      const card = nthCard(candidates, rng.below(countCards(candidates)));
      return rankOf(card) === Rank.Over ? play(card, rng.below(4)) : card;
    },
  }),
});
