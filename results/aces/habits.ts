// `ace-first`, with a switch for each of its habits. With all of them off it plays as `random` does.
import {
  type CardSet,
  cardSet,
  countCards,
  defineStrategy,
  firstCard,
  longestSuit,
  nthCard,
  play,
  Rank,
  rankOf,
  rankSet,
  suitOf,
  suitSet,
} from 'prsi-sim';

const [SEVENS, OVERS, ACES] = [rankSet(Rank.Seven), rankSet(Rank.Over), rankSet(Rank.Ace)];

const prefer = (cards: CardSet, wanted: CardSet): CardSet => cards & wanted || cards;

export default defineStrategy({
  name: 'habits',
  description: 'The habits of ace-first, one by one.',
  options: {
    aces: { default: 'first', choices: ['first', 'any', 'last'], description: 'When to play an ace.' },
    saveOvers: { default: true, description: 'Play an over only when nothing else goes.' },
    nameLongest: { default: true, description: 'Name the longest suit, not a random one.' },
    fixedOrder: { default: true, description: 'Go suit by suit with the seven last, not at random.' },
  },
  create: ({ rng, options: { aces, saveOvers, nameLongest, fixedOrder } }) => ({
    choose(view) {
      let cards = view.playable;
      if (cards === 0) return view.pass;
      if (saveOvers) cards = prefer(cards, ~OVERS);
      if (aces !== 'any') cards = prefer(cards, aces === 'first' ? ACES : ~ACES);
      const card = fixedOrder
        ? firstCard(prefer(cards & suitSet(suitOf(firstCard(cards))), ~SEVENS))
        : nthCard(cards, rng.below(countCards(cards)));
      if (rankOf(card) !== Rank.Over) return card;
      return play(card, nameLongest ? longestSuit(view.hand & ~cardSet(card)) : rng.below(4));
    },
  }),
});
