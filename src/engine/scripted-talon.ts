import { type Card, type CardSet, cardSet } from './cards.js';
import { Talon } from './talon.js';

/** Gives the cards of a recorded game, whatever its seed. Where the script ends or cannot be followed, it draws as usual. */
export class ScriptedTalon extends Talon {
  private script: readonly Card[] = [];
  private taken = 0;

  /** The cards in the order in which they leave the talon, the dealt ones first. */
  follow(script: readonly Card[]): void {
    this.script = script;
    this.taken = 0;
  }

  override take(): Card {
    const card = this.script[this.taken++];
    const at = this.ordered ? -1 : this.cards.indexOf(card);
    if (at < 0 || at >= this.size) return super.take();
    this.cards[at] = this.cards[--this.size];
    return card;
  }

  override takeSet(count: number): CardSet {
    if (this.script.length === 0) return super.takeSet(count);
    let cards = 0;
    for (let taken = 0; taken < count; taken++) cards |= cardSet(this.take());
    return cards;
  }
}
