import { cardsOf, defineStrategy, longestSuit, play, Rank, rankOf } from 'prsi-sim';

export default defineStrategy({
  name: 'starter',
  description: 'Plays the first card that goes, and saves its overs.',
  // Set an option as in --a ./file.ts:saveOvers=no
  options: { saveOvers: { default: true, description: 'Play an over only when nothing else goes.' } },
  // Also on offer here: `rules`, and `rng` for random choices that repeat with the seed.
  create: ({ options }) => ({
    // Called on every turn. The view has your hand, the pile, hand sizes and the moves so far.
    choose(view) {
      const cards = cardsOf(view.playable);
      if (cards.length === 0) return view.pass; // draw or stand, whichever applies
      const plain = cards.find((card) => rankOf(card) !== Rank.Over);
      const card = options.saveOvers ? (plain ?? cards[0]) : cards[0];
      return play(card, longestSuit(view.hand)); // the suit counts only for an over
    },
  }),
});
