import { ALL_CARDS, type Card, type CardSet, cardSet, DECK_SIZE, firstCard, withoutFirst } from './cards.js';
import { Stream } from './rng.js';

/** The cards to draw, and what the whole table knows of where cards have gone. */
export class Talon {
  /** The next card is the last. Unless `ordered`, the shuffle is lazy: each draw picks at random. */
  readonly cards: Uint8Array;
  readonly #words: Int32Array;
  size = 0;
  ordered = false;
  /** Every player has seen the order: the pile was flipped. */
  flipped = false;
  readonly rng = new Stream();

  /**
   * A pack is the cards that were last shuffled together: the deck at first, then each reshuffled pile.
   * Everyone can count how many cards of each pack a hand holds, but not which. The place of a card
   * that is in no pack, because it was flipped, is known to all.
   */
  readonly packs: Int32Array;
  packCount = 0;

  constructor(
    cards: Uint8Array = new Uint8Array(DECK_SIZE),
    packs: Int32Array = new Int32Array(DECK_SIZE + 1),
  ) {
    this.cards = cards;
    this.#words = new Int32Array(cards.buffer, cards.byteOffset, DECK_SIZE / 4);
    this.packs = packs;
  }

  /** The whole deck, shuffled by `rng` as it is drawn. */
  reset(): void {
    // Four cards a word. Each word is laid out by the machine's byte order, so it comes from a byte array.
    const words = this.#words;
    for (let word = 0; word < DECK_SIZE / 4; word++) words[word] = DECK_WORDS[word];
    this.size = DECK_SIZE;
    this.ordered = false;
    this.flipped = false;
    this.packs[0] = ALL_CARDS;
    this.packCount = 1;
  }

  /** The talon must not be empty. */
  take(): Card {
    const cards = this.cards;
    const last = this.size - 1;
    const at = this.ordered === true ? last : this.rng.below(last + 1);
    const card = cards[at];
    cards[at] = cards[last];
    this.size = last;
    return card;
  }

  /** The same cards as `count` takes. The talon must hold that many, and not be `ordered`. */
  takeSet(count: number): CardSet {
    const size = this.size;
    this.size = size - count;
    return this.rng.pick(this.cards, size, count);
  }

  /** Makes the first `count` cards of the pile the talon. */
  refill(pile: Uint8Array, count: number, flip: boolean): void {
    let recycled = 0;
    for (let at = 0; at < count; at++) {
      this.cards[count - 1 - at] = pile[at];
      recycled |= cardSet(pile[at]);
    }
    this.size = count;
    this.ordered = flip;
    this.flipped = flip;
    this.unpack(recycled);
    if (!flip) this.packs[this.packCount++] = recycled;
  }

  /** Takes cards out of their packs. */
  unpack(cards: CardSet): void {
    let kept = 0;
    for (let pack = 0; pack < this.packCount; pack++) {
      const rest = this.packs[pack] & ~cards;
      if (rest !== 0) this.packs[kept++] = rest;
    }
    this.packCount = kept;
  }

  /** Replaces the cards with these, to be drawn at random. */
  fill(cards: CardSet): void {
    let size = 0;
    for (let rest = cards; rest !== 0; rest = withoutFirst(rest)) this.cards[size++] = firstCard(rest);
    this.size = size;
    this.ordered = false;
  }

  copyFrom(other: Talon): void {
    for (let word = 0; word * 4 < other.size; word++) this.#words[word] = other.#words[word];
    for (let pack = 0; pack < other.packCount; pack++) this.packs[pack] = other.packs[pack];
    this.size = other.size;
    this.ordered = other.ordered;
    this.flipped = other.flipped;
    this.packCount = other.packCount;
    this.rng.copyFrom(other.rng);
  }

  /** The cards in the order in which they will be drawn. */
  preview(): Card[] {
    const copy = new Talon();
    copy.copyFrom(this);
    return Array.from({ length: this.size }, () => copy.take());
  }
}

const DECK_WORDS = new Int32Array(Uint8Array.from({ length: DECK_SIZE }, (_, card) => card).buffer);
