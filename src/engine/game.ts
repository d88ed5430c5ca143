import { InputError } from '../input/errors.js';
import { readNumber } from '../input/settings.js';
import {
  type Card,
  type CardSet,
  cardsOf,
  DECK_SIZE,
  hasCard,
  NO_CARD,
  Rank,
  rankOf,
  type Suit,
  withoutFirst,
} from './cards.js';
import {
  DRAW,
  drawnIn,
  FORFEIT,
  isMove,
  type Move,
  namedSuit,
  play,
  playedCard,
  STAND,
  turnOf,
} from './moves.js';
import { describeValue, moveText } from './notation.js';
import { highWord, keyOf, lowWord, streamHigh, TALON_LANE } from './rng.js';
import { type RuleTable, ruleTableOf } from './rule-table.js';
import { MAX_DEALT, MAX_PLAYERS, type Rules, resolveRules } from './rules.js';
import { Talon } from './talon.js';
import { View } from './view.js';

export const NOBODY = -1;
export const MAX_DEALS = 1e12;

/** The card that a move needs in hand, or none if the number is no move. */
const NEEDED_CARD = Int32Array.from({ length: DRAW }, (_, move) =>
  isMove(move) ? 1 << playedCard(move) : 0,
);

/** `Math.max(count, 1)` without a branch. */
const atLeastOne = (count: number): number => count | ((count - 1) >>> 31);

function ringOf(players: number): number {
  let ring = 0;
  for (let place = -1; place <= players; place++) ring |= ((place + players) % players) << (4 * (place + 1));
  return ring;
}

/**
 * One game, with every card in sight. It is mutable and made to be reused: dealing, moving and
 * copying allocate nothing. Read its fields, and change it only through its methods.
 */
export class Game {
  readonly rules: Rules;
  /** What the player to move can see. */
  readonly view: View;

  /** The seat to move. */
  seat = 0;
  /** 1 towards higher seats, −1 towards lower ones. */
  direction = 1;
  /** Cards that the player to move must draw, unless they answer. */
  owed = 0;
  /** Whichever of `DRAW` and `STAND` applies. */
  pass: Move = DRAW;
  /** Under `playAfterDraw`, the card just drawn that may now be played; otherwise `NO_CARD`. */
  drawn: Card = NO_CARD;
  /** The cards that the player to move may play. */
  playable: CardSet = 0;
  turns = 0;
  over = true;
  /** The seat that finished first, or −1. */
  winner = NOBODY;

  /** @internal */ readonly table: RuleTable;
  /** @internal Changes whenever another game is dealt or copied into this object. */ serial = 0;
  /** @internal The hand of the player to move. */ hand: CardSet = 0;
  /** @internal */ readonly hands = new Int32Array(MAX_PLAYERS);
  /** @internal From 1, or 0 while the seat has none. */ readonly places = new Int32Array(MAX_PLAYERS);
  /** @internal */ readonly talon = new Talon();
  /** @internal Oldest first. */ readonly pile = new Uint8Array(DECK_SIZE);
  /** @internal */ pileSize = 0;
  /** @internal */ pileSet: CardSet = 0;
  /** @internal The top card, with the suit that it named. */ lastPlay: Move = 0;
  /** @internal A `Turn` for each move. */ readonly history: Uint16Array;
  /** @internal Copies and set-up positions have no record of the turns before this one. */ historyStart = 0;

  // Bit n stands for seat n. A seat is idle if it has no cards or has left the game.
  private idleSeats = 0;
  private goneSeats = 0;
  private finishers = 0;
  private seatsLeft = 0;
  private readonly lastDraw = new Uint8Array(DECK_SIZE);

  private readonly players: number;
  /** Four bits for each place from −1 to `players`: the seat that it wraps round to. */
  private readonly ring: number;
  private readonly maxTurns: number;

  constructor(rules: Partial<Rules> = {}) {
    const resolved = resolveRules(rules);
    this.rules = resolved;
    this.players = resolved.players;
    this.ring = ringOf(resolved.players);
    this.maxTurns = resolved.maxTurns;
    this.history = new Uint16Array(resolved.maxTurns);
    this.table = ruleTableOf(resolved);
    this.view = new View(this);
  }

  get top(): Card {
    return playedCard(this.lastPlay);
  }

  /** The suit to follow. */
  get suit(): Suit {
    return namedSuit(this.lastPlay);
  }

  /** Whether the top card stops the player to move. */
  get stopped(): boolean {
    return this.pass === STAND && this.drawn === NO_CARD;
  }

  get canPass(): boolean {
    if (this.playable === 0) return true;
    if (this.rules.voluntaryDraw === false) return false;
    return this.talon.size > 0 || this.pileSize > 1 || this.owed > 0 || this.pass === STAND;
  }

  handOf(seat: number): CardSet {
    return this.hands[seat];
  }

  /** From 1 for the winner, or 0 while the seat has no place. */
  placeOf(seat: number): number {
    return this.places[seat];
  }

  /** @internal The cards that the latest move drew, in order. */
  lastDrawn(): Card[] {
    return Array.from(this.lastDraw.subarray(0, drawnIn(this.history[this.turns - 1])));
  }

  /** Starts deal `number` of a seed: the same cards as in a match with that seed. */
  deal(seed: string, number = 0, handSizes?: readonly number[]): this {
    const deal = readNumber('the deal number', { min: 0, max: MAX_DEALS, integer: true }, number);
    if (handSizes) {
      for (const size of handSizes) readNumber('a hand size', { min: 1, integer: true }, size);
      if (handSizes.length !== this.players || handSizes.reduce((sum, size) => sum + size) > MAX_DEALT) {
        throw new InputError(`give ${this.players} hand sizes that add up to at most ${MAX_DEALT}.`);
      }
    }
    this.talon.rng.start(keyOf(String(seed)), lowWord(deal), streamHigh(highWord(deal), TALON_LANE, 0));
    this.dealCards(handSizes);
    return this;
  }

  /** @internal Deals from the talon's stream, which the caller has started. */
  dealCards(handSizes: readonly number[] | undefined): void {
    const { talon, rules } = this;
    this.clear();
    for (let seat = 0; seat < this.players; seat++) {
      this.hands[seat] = talon.takeSet(handSizes === undefined ? rules.handSize : handSizes[seat]);
    }
    const top = talon.take();
    if (rules.firstCard === 'active') {
      this.putOnPile(top);
      this.offer(this.table.answers[top]);
    } else {
      this.pile[this.pileSize++] = top;
      this.pileSet = 1 << top;
      this.lastPlay = top;
      this.offer(this.table.followers[top]);
    }
  }

  /** @internal An empty table, with the whole deck in the talon. */
  clear(): void {
    this.talon.reset();
    this.serial = (this.serial + 1) | 0;
    for (let seat = 0; seat < this.players; seat++) this.places[seat] = 0;
    this.seat = this.owed = this.turns = this.historyStart = this.pileSize = this.pileSet = 0;
    this.idleSeats = this.goneSeats = this.finishers = 0;
    this.seatsLeft = this.players;
    this.direction = 1;
    this.pass = DRAW;
    this.over = false;
    this.drawn = NO_CARD;
    this.winner = NOBODY;
  }

  /** @internal Works out what follows from fields that were set by hand. */
  resume(finished: readonly number[]): void {
    for (let seat = 0; seat < this.players; seat++) if (this.hands[seat] === 0) this.idleSeats |= 1 << seat;
    for (const seat of finished) this.finish(seat);
    const isPending = this.owed > 0 || this.stopped;
    const allowed = (isPending ? this.table.answers : this.table.followers)[this.lastPlay];
    this.offer(this.drawn >= 0 ? allowed & (1 << this.drawn) : allowed);
  }

  isLegal(move: unknown): move is Move {
    if (typeof move !== 'number' || this.over === true) return false;
    return move < DRAW ? (NEEDED_CARD[move] & this.playable) !== 0 : move === this.pass && this.canPass;
  }

  /** A new array: the plays in deck order, an over once for each suit, then the pass. */
  legalMoves(): Move[] {
    const moves = cardsOf(this.playable).flatMap((card) =>
      rankOf(card) === Rank.Over ? [0, 1, 2, 3].map((suit) => play(card, suit)) : card,
    );
    return [...moves, this.pass].filter((move) => this.isLegal(move));
  }

  /** Makes a move, or throws if it is illegal. */
  play(move: Move): void {
    if (this.over) throw new InputError('the game is over.');
    if (!this.isLegal(move)) {
      const legal = this.legalMoves().map(moveText).join(' ');
      throw new InputError(`${describeValue(move)} is not legal here. Legal moves: ${legal}.`);
    }
    this.playUnchecked(move);
  }

  /** Makes a move that the caller knows to be legal, as a search does. */
  playUnchecked(move: Move): void {
    const seat = this.seat;
    this.history[this.turns++] = turnOf(move, seat, 0);
    if (move < DRAW) {
      const hand = this.hand ^ (1 << move);
      this.hands[seat] = hand;
      this.drawn = NO_CARD;
      this.putOnPile(move);
      if (hand === 0) this.goOut(seat);
      this.passTurn(this.table.answers[move]);
    } else {
      this.makePass(move);
    }
    if (this.turns >= this.maxTurns) this.over = true;
  }

  /** Becomes a copy of a game with the same rules, future draws included, but with no history. */
  copyFrom(other: Game): void {
    for (let seat = 0; seat < this.players; seat++) {
      this.hands[seat] = other.hands[seat];
      this.places[seat] = other.places[seat];
    }
    for (let at = 0; at < other.pileSize; at++) this.pile[at] = other.pile[at];
    this.talon.copyFrom(other.talon);
    this.serial = (this.serial + 1) | 0;
    this.pileSize = other.pileSize;
    this.pileSet = other.pileSet;
    this.lastPlay = other.lastPlay;
    this.seat = other.seat;
    this.direction = other.direction;
    this.owed = other.owed;
    this.pass = other.pass;
    this.hand = other.hand;
    this.drawn = other.drawn;
    this.playable = other.playable;
    this.turns = this.historyStart = other.turns;
    this.over = other.over;
    this.winner = other.winner;
    this.idleSeats = other.idleSeats;
    this.goneSeats = other.goneSeats;
    this.finishers = other.finishers;
    this.seatsLeft = other.seatsLeft;
  }

  private putOnPile(move: Move): void {
    const card = playedCard(move);
    this.pile[this.pileSize++] = card;
    this.pileSet |= 1 << card;
    this.lastPlay = move;
    this.owed += this.table.debts[move];
    this.pass = this.table.passes[move];
    if (hasCard(this.table.cards.reverse, card)) this.direction = -this.direction;
  }

  private makePass(move: Move): void {
    const allowed = this.table.followers[this.lastPlay];
    const owed = this.owed;
    this.owed = 0;
    this.pass = DRAW;
    this.drawn = NO_CARD;
    if (move === DRAW) {
      const cards = this.drawCards(atLeastOne(owed));
      if (this.rules.playAfterDraw === true && owed === 0 && (cards & allowed) !== 0) {
        this.drawn = this.lastDraw[0];
        this.pass = STAND;
        this.hand |= cards;
        this.playable = cards;
        return;
      }
    } else if (move === FORFEIT) {
      this.leave(this.seat, this.finishers + this.seatsLeft);
    }
    this.passTurn(allowed);
  }

  private drawCards(wanted: number): CardSet {
    const talon = this.talon;
    let cards = 0;
    let count = 0;
    while (count < wanted && (talon.size > 0 || this.recycle() === true)) {
      const card = talon.take();
      this.lastDraw[count++] = card;
      cards |= 1 << card;
    }
    this.hands[this.seat] = this.hand | cards;
    if (this.idleSeats !== 0) this.idleSeats &= ~(1 << this.seat);
    this.history[this.turns - 1] = turnOf(DRAW, this.seat, count);
    return cards;
  }

  /** Makes the pile under the top card the talon. False if there is none. */
  private recycle(): boolean {
    if (this.pileSize === 1) return false;
    this.talon.refill(this.pile, this.pileSize - 1, this.rules.recycle === 'flip');
    this.pile[0] = this.top;
    this.pileSet = 1 << this.top;
    this.pileSize = 1;
    return true;
  }

  private passTurn(allowed: CardSet): void {
    this.seat = this.seatAfter(this.seat);
    if (this.idleSeats !== 0) this.skipIdleSeats();
    this.offer(allowed);
  }

  private seatAfter(seat: number): number {
    return (this.ring >> ((seat + this.direction + 1) << 2)) & 7;
  }

  /** Lets the player to move play those of `allowed` that they hold. */
  private offer(allowed: CardSet): void {
    const hand = this.hands[this.seat];
    const { notLast } = this.table.cards;
    const barred = notLast !== 0 && withoutFirst(hand) === 0 ? notLast : 0;
    this.hand = hand;
    this.playable = hand & allowed & ~barred;
  }

  private goOut(seat: number): void {
    this.idleSeats |= 1 << seat;
    if (this.table.returners === 0) this.finish(seat);
  }

  /** Where a card can bring a player back, they finish only here, as the turn reaches them. */
  private skipIdleSeats(): void {
    while (this.over === false && (this.idleSeats & (1 << this.seat)) !== 0) {
      if ((this.goneSeats & (1 << this.seat)) === 0) {
        if (this.owed > 0 && hasCard(this.table.returners, this.top)) return;
        this.finish(this.seat);
      }
      this.seat = this.seatAfter(this.seat);
    }
  }

  private finish(seat: number): void {
    if (this.finishers === 0) this.winner = seat;
    this.leave(seat, ++this.finishers);
    if (this.rules.finish === 'first') this.over = true;
  }

  private leave(seat: number, place: number): void {
    this.places[seat] = place;
    this.idleSeats |= 1 << seat;
    this.goneSeats |= 1 << seat;
    if (--this.seatsLeft > 1) return;
    const last = 31 - Math.clz32(~this.goneSeats & ((1 << this.players) - 1));
    this.places[last] = this.finishers + 1;
    if (this.finishers === 0) this.winner = last;
    this.over = true;
  }
}
