import fc from 'fast-check';
import {
  cardsOf,
  countCards,
  firstCard,
  hasCard,
  longestSuit,
  NO_CARD,
  nthCard,
  setOf,
  withoutFirst,
} from 'prsi-sim';
import { expect, test } from 'vitest';

const DECK = [...Array(32).keys()];

test('card sets behave as arrays of cards do', () => {
  const property = fc.property(fc.subarray(DECK), (cards) => {
    const set = setOf(cards);
    const suitSizes = [0, 1, 2, 3].map((suit) => cards.filter((card) => card >> 3 === suit).length);
    expect(cardsOf(set)).toEqual(cards);
    expect(DECK.filter((card) => hasCard(set, card))).toEqual(cards);
    expect(cards.map((_, index) => nthCard(set, index))).toEqual(cards);
    expect(countCards(set)).toBe(cards.length);
    expect(firstCard(set)).toBe(cards[0] ?? NO_CARD);
    expect(withoutFirst(set)).toBe(setOf(cards.slice(1)));
    expect(longestSuit(set)).toBe(suitSizes.indexOf(Math.max(...suitSizes)));
  });
  fc.assert(property, { seed: 1, numRuns: 200, examples: [[[]], [[31]], [DECK]] });
});
