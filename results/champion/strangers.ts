// Simple bots that the champion never met in training.
import {
  type CardSet,
  countCards,
  defineStrategy,
  firstCard,
  longestSuit,
  type Move,
  play,
  Rank,
  rankSet,
  suitOf,
  suitSet,
  type View,
  withoutFirst,
} from 'prsi-sim';

const SEVENS = rankSet(Rank.Seven);
const OVERS = rankSet(Rank.Over);
const WEAPONS = SEVENS | rankSet(Rank.Ace);
const PLAIN = ~(WEAPONS | OVERS);

/** Plays the one of `cards` whose suit has the most of `counted`. */
function bySuit(view: View, cards: CardSet, counted: CardSet = view.hand & ~OVERS): Move {
  const score = (card: number): number => countCards(counted & suitSet(suitOf(card)));
  let best = firstCard(cards);
  for (let rest = cards; rest !== 0; rest = withoutFirst(rest)) {
    if (score(firstCard(rest)) > score(best)) best = firstCard(rest);
  }
  return play(best, longestSuit(view.hand & ~OVERS));
}

const rivalCards = (view: View): number => view.cardsHeld((view.seat + 1) % view.players);

const STYLES = {
  /** Sevens and aces at the first chance. */
  bully: (view: View): Move =>
    bySuit(view, view.playable & WEAPONS || view.playable & PLAIN || view.playable),
  /** Sevens and aces last, unless the opponent is nearly out. */
  saver(view: View): Move {
    const [first, second] = rivalCards(view) <= 2 ? [WEAPONS, PLAIN] : [PLAIN, WEAPONS];
    return bySuit(view, view.playable & first || view.playable & second || view.playable);
  },
  /** Leaves the suit of which it has seen the most cards. */
  counter: (view: View): Move => bySuit(view, view.playable & ~OVERS || view.playable, ~view.unseen),
  /** As saver, but it draws sooner than spend a seven, an ace or an over while both hands are large. */
  miser(view: View): Move {
    const isCalm =
      view.owed === 0 && !view.stopped && rivalCards(view) > 2 && countCards(view.hand & PLAIN) > 1;
    return isCalm && (view.playable & PLAIN) === 0 && view.canPass ? view.pass : STYLES.saver(view);
  },
};

export const STYLE_NAMES = Object.keys(STYLES) as (keyof typeof STYLES)[];

export default defineStrategy({
  name: 'stranger',
  options: { style: { default: 'bully', choices: STYLE_NAMES } },
  create: ({ options }) => ({
    choose: (view) => (view.playable === 0 ? view.pass : STYLES[options.style](view)),
  }),
});
