import { DECK } from './reference-game.js';

/**
 * An onlooker who counts cards from the turned-up cards, the hand sizes and the moves. Each card has a label, shared
 * by the cards that it was last shuffled with. The onlooker follows the labels from place to place.
 */
export class CardCounter {
  labels = new Map(DECK.map((card) => [card, 'deck']));
  shuffles = 0;

  constructor(rules, handSizes, pile) {
    this.flips = rules.recycle === 'flip';
    this.pile = [...pile];
    this.hands = handSizes.map((size) => Array(size).fill('deck'));
    this.talon = Array(32 - pile.length - this.hands.flat().length).fill('deck');
  }

  watch({ seat, move, drew }) {
    const hand = this.hands[seat];
    if (move !== 'draw' && move !== 'stand') {
      const card = move.slice(0, 2);
      hand.splice(hand.indexOf(this.labels.get(card)), 1);
      this.pile.push(card);
    }
    for (let count = 0; count < drew; count++) {
      if (this.talon.length === 0) this.recycle();
      hand.push(this.talon.shift());
    }
  }

  recycle() {
    this.shuffles++;
    for (const card of this.pile.splice(0, this.pile.length - 1)) {
      // A flipped card is mixed with no other, so it is its own label.
      this.labels.set(card, this.flips ? card : `shuffle ${this.shuffles}`);
      this.talon.push(this.labels.get(card));
    }
  }

  /** What the player in `seat`, who holds `hand`, can tell. */
  knowledge(seat, hand) {
    const hidden = DECK.filter((card) => !hand.includes(card) && !this.pile.includes(card));
    const hiddenLabels = hidden.map((card) => this.labels.get(card));
    const count = (labels, label) => labels.filter((other) => other === label).length;
    const known = this.hands.map((labels, at) =>
      at === seat
        ? hand
        : hidden.filter((_, index) => {
            const label = hiddenLabels[index];
            return labels.includes(label) && count(labels, label) === count(hiddenLabels, label);
          }),
    );
    const talon = this.talon.map((label) => (DECK.includes(label) ? label : null));
    const placed = [...known.flat(), ...talon];
    return { known, talon, unseen: hidden.filter((card) => !placed.includes(card)) };
  }
}
