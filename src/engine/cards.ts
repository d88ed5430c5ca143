export const Suit = Object.freeze({ Hearts: 0, Leaves: 1, Acorns: 2, Bells: 3 });
export const Rank = Object.freeze({
  Seven: 0,
  Eight: 1,
  Nine: 2,
  Ten: 3,
  Under: 4,
  Over: 5,
  King: 6,
  Ace: 7,
});

/** 0 to 3, in deck order. */
export type Suit = number;
/** 0 to 7, in deck order. */
export type Rank = number;
/** 0 to 31: 8 × suit + rank. */
export type Card = number;
/** Bit n stands for card n. Signed, because unsigned 32-bit numbers allocate: test with `!== 0`, never `> 0`. */
export type CardSet = number;

export const NO_CARD: Card = -1;
export const DECK_SIZE = 32;
export const ALL_CARDS: CardSet = -1;

export const cardOf = (suit: Suit, rank: Rank): Card => (suit << 3) | rank;
export const suitOf = (card: Card): Suit => card >> 3;
export const rankOf = (card: Card): Rank => card & 7;

export const cardSet = (card: Card): CardSet => 1 << card;
export const suitSet = (suit: Suit): CardSet => 0xff << (suit << 3);
export const rankSet = (rank: Rank): CardSet => 0x01010101 << rank;
export const hasCard = (set: CardSet, card: Card): boolean => (set & (1 << card)) !== 0;

/** The cards that name a suit, under any rules. */
export const OVERS = rankSet(Rank.Over);

/** The number of cards in each suit, one suit a byte. */
const suitCounts = (set: CardSet): number => {
  const pairs = ((set | 0) - ((set >> 1) & 0x55555555)) | 0;
  const nibbles = ((pairs & 0x33333333) + ((pairs >> 2) & 0x33333333)) | 0;
  return (nibbles + (nibbles >> 4)) & 0x0f0f0f0f;
};

export const countCards = (set: CardSet): number => Math.imul(suitCounts(set), 0x01010101) >> 24;

/** The earliest card in deck order, or `NO_CARD` of an empty set. */
export const firstCard = (set: CardSet): Card => 31 - Math.clz32(set & (~set + 1));

/** With `firstCard`, walks a set without allocating. */
export const withoutFirst = (set: CardSet): CardSet => set & ((set | 0) - 1);

/** The card at `index`, counting from 0 in deck order. */
export const nthCard = (set: CardSet, index: number): Card => {
  // Most indexes are 0, 1 or 2. Those take no branch: a subtrahend is 1 if that card is skipped, else 0.
  let rest = set & ((set | 0) - ((0 - index) >>> 31));
  rest &= rest - ((1 - index) >>> 31);
  for (let skip = index; skip > 2; skip--) rest = withoutFirst(rest);
  return firstCard(rest);
};

/** `Math.max` of small numbers, without a branch. */
const larger = (a: number, b: number): number => (a - ((a - b) & ((a - b) >> 31))) | 0;

/** The suit with the most cards in the set, the earliest on a tie. */
export const longestSuit = (set: CardSet): Suit => {
  // Each byte is 4 × count + (3 − suit), so the largest byte settles ties too.
  const keys = (suitCounts(set) << 2) | 0x00010203;
  return 3 - (larger(larger(keys & 0xff, (keys >> 8) & 0xff), larger((keys >> 16) & 0xff, keys >> 24)) & 3);
};

/** The cards of a set as a new array, in deck order. */
export function cardsOf(set: CardSet): Card[] {
  const cards: Card[] = [];
  for (let rest = set | 0; rest !== 0; rest = withoutFirst(rest)) cards.push(firstCard(rest));
  return cards;
}

export function setOf(cards: Iterable<Card>): CardSet {
  let set = 0;
  for (const card of cards) set |= cardSet(card);
  return set;
}

/** Cards as people name them: a whole rank, or with a suit, one card. */
export interface CardName {
  rank: Rank;
  suit?: Suit;
}

/** The fewest names for a set: the ranks that it has all four of, then its other cards. */
export function namesOf(set: CardSet): CardName[] {
  const ranks: Rank[] = Object.values(Rank).filter((rank) => (set & rankSet(rank)) === rankSet(rank));
  const others = cardsOf(set).filter((card) => !ranks.includes(rankOf(card)));
  return [...ranks.map((rank) => ({ rank })), ...others.map(nameOf)];
}

export const nameOf = (card: Card): CardName => ({ rank: rankOf(card), suit: suitOf(card) });
