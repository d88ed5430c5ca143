import { type Card, type CardSet, countCards, hasCard, NO_CARD } from '../../../src/engine/cards.js';
import { DRAW, isPlay, type Move, namedSuit, play, playedCard } from '../../../src/engine/moves.js';
import type { Rules } from '../../../src/engine/rules.js';
import type { View } from '../../../src/engine/view.js';

/** The position as the mover will know it straight after a move, before seeing any card that it draws blind. */
export class Afterstate {
  hand: CardSet = 0;
  /** Cards drawn blind, which `hand` lacks. */
  incoming = 0;
  top: Card = 0;
  suit = 0;
  owed = 0;
  stopped = false;
  /** The cards that the next player may play, and those that go once nothing is pending. */
  answers: CardSet = 0;
  followers: CardSet = 0;
  pile: CardSet = 0;
  talonSize = 0;
  unseen: CardSet = 0;
  /** The cards that the next blind draw, or this one, may give. */
  stock: CardSet = 0;
  turnsLeft = 0;

  /** The next player, its number of cards, and those of them that are known. */
  rival = 0;
  rivalSize = 0;
  rivalKnown: CardSet = 0;
  /** The players still in the game, and the hand sizes of the one after the rival and the one before the mover. */
  seatsLeft = 2;
  secondSize = 0;
  lastSize = 0;
  smallestSize = 0;

  /** Whether the order of the talon can be known: the pile is flipped, not shuffled. */
  readonly hasKnownDraws: boolean;
  private stops: CardSet = 0;
  private reversers: CardSet = 0;
  private direction = 0;
  private taken = 0;
  private playedNow: Card = NO_CARD;

  constructor(readonly rules: Rules) {
    this.hasKnownDraws = rules.recycle === 'flip';
  }

  /** Reads what is the same for every move of a turn. */
  open(view: View): void {
    this.unseen = view.unseen;
    this.stops = view.cardsWith('skip');
    this.reversers = view.cardsWith('reverse');
    this.turnsLeft = this.rules.maxTurns - view.turns - 1;
    this.direction = 0;
  }

  after(view: View, move: Move): void {
    this.hand = view.hand;
    this.pile = view.pile;
    this.talonSize = view.talonSize;
    this.incoming = this.taken = this.owed = 0;
    this.stopped = false;
    let direction = view.direction;
    if (isPlay(move)) {
      this.playedNow = this.top = playedCard(move);
      this.suit = namedSuit(move);
      this.hand ^= 1 << this.top;
      this.pile |= 1 << this.top;
      this.owed = view.owed + view.debtOf(this.top);
      this.stopped = hasCard(this.stops, this.top);
      this.answers = view.answersTo(move);
      this.followers = view.followersOf(move);
      if (hasCard(this.reversers, this.top)) direction = -direction;
    } else {
      this.playedNow = NO_CARD;
      this.top = view.top;
      this.suit = view.suit;
      this.answers = this.followers = view.followersOf(play(this.top, this.suit));
    }
    this.stock = this.talonSize > 0 ? this.unseen : this.pile & ~(1 << this.top);
    if (move === DRAW) this.draw(view, Math.max(1, view.owed));
    if (direction !== this.direction) this.lookRound(view, direction);
  }

  /** The card that will be drawn after `index` others, if its place is known. */
  upcoming(view: View, index: number): Card {
    if (!this.hasKnownDraws) return NO_CARD;
    const at = this.taken + index;
    if (at < view.talonSize) return view.talonCard(at);
    const covered = view.pileSize - (this.playedNow === NO_CARD ? 1 : 0);
    return at - view.talonSize < covered ? view.pileCard(at - view.talonSize) : NO_CARD;
  }

  private draw(view: View, wanted: number): void {
    const spare = view.pileSize - 1;
    const count = Math.min(wanted, this.talonSize + spare);
    for (let at = 0; at < count; at++) {
      const card = this.upcoming(view, at);
      if (card === NO_CARD) this.incoming++;
      else this.hand |= 1 << card;
    }
    if (this.incoming > 0 && this.incoming === count && count === countCards(this.stock)) {
      // Drawing all that it could be is not blind. This is a wrong guess when a debt outlasts the talon and
      // happens to equal the number of unseen cards. That is rare, and the shipped weights were trained with it.
      this.hand |= this.stock;
      this.incoming = 0;
    }
    if (count > this.talonSize) {
      this.talonSize += spare;
      this.pile = 1 << this.top;
    }
    this.talonSize -= count;
    this.taken = count;
  }

  private lookRound(view: View, direction: number): void {
    const players = this.rules.players;
    this.direction = direction;
    this.seatsLeft = 1;
    this.smallestSize = 32;
    for (let step = 1; step < players; step++) {
      const seat = (view.seat + players + step * direction) % players;
      if (view.placeOf(seat) !== 0) continue;
      const size = view.cardsHeld(seat);
      if (++this.seatsLeft === 2) {
        this.rival = seat;
        this.rivalSize = size;
        this.rivalKnown = view.knownCards(seat);
      } else {
        if (this.seatsLeft === 3) this.secondSize = size;
        this.lastSize = size;
        this.smallestSize = Math.min(this.smallestSize, size);
      }
    }
  }
}
