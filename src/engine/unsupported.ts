// House rules that people ask for, and that the rules cannot express.
import { InputError } from './input/errors.js';
import { nameKey } from './input/names.js';

/** `words` are how one is asked for, in the form that `nameKey` gives. */
export const UNSUPPORTED = {
  deck: {
    words: /deck|jokers|packs|cardcount|numcards|balic/,
    answer: 'the deck is always one of 32 cards, so there are no low ranks, extra jokers or second deck.',
  },
  wild: {
    words: /wild|(name|change|call|choose|wish)s?a?suit/,
    answer:
      'only the over names a suit. If another rank is wild at your table, call that one the over: the ranks differ in nothing else, so it is the same game with two names swapped. For a card that goes on anything but names no suit, use joker.',
  },
  rank: {
    words: /(name|change|call|choose|wish|ask|request)s?a?(rank|value)|rankcall|demand/,
    answer: 'no card can call a rank. An over names a suit, and nothing else.',
  },
  previous: {
    words: /prev|draws?\d*back|back(ward)?s?draw|predchoz/,
    answer:
      'no card makes the previous player draw: a debt always falls on the next one. A draw with reverse comes nearest, but it also turns the direction of play.',
  },
};

/** Refuses an unknown name that asks for one of them. `refusal` starts the message. */
export function checkSupported(refusal: string, typed: string): void {
  const asked = Object.values(UNSUPPORTED).find(({ words }) => words.test(nameKey(typed.slice(0, 200))));
  if (asked) throw new InputError(`${refusal}: ${asked.answer}`);
}
