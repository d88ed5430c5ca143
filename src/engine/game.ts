import { type Card, type CardSet, DECK_SIZE, firstCard, hasCard, NO_CARD, withoutFirst } from './cards.js';
import { type GameLists, GameState, NOBODY, ringOf } from './game-state.js';
import { InputError } from './input/errors.js';
import { readNumber } from './input/settings.js';
import { DRAW, drawnIn, FORFEIT, type Move, playedCard, STAND, turnOf } from './moves.js';
import { describeValue, moveText } from './notation.js';
import { highWord, keyOf, lowWord, streamHigh, TALON_LANE } from './rng.js';
import { debtAfter } from './rule-table.js';
import { MAX_DEALT, type Rules, resolveRules } from './rules.js';
import { View } from './view.js';

const MAX_DEALS = 1e12;

/** `Math.max(count, 1)` without a branch. */
const atLeastOne = (count: number): number => count | ((count - 1) >>> 31);

/**
 * One game, with every card in sight. It is mutable and made to be reused: dealing, moving and
 * copying allocate nothing. Read its fields, and change it only through its methods.
 */
export class Game extends GameState {
  /** What the player to move can see. */
  readonly view: View;

  private readonly lastDraw = new Uint8Array(DECK_SIZE);

  private readonly players: number;
  private readonly ring: number;
  private readonly maxTurns: number;

  constructor(rules?: Partial<Rules>);
  /** @internal */
  constructor(rules: Partial<Rules>, lists: Partial<GameLists>);
  constructor(rules: Partial<Rules> = {}, lists?: Partial<GameLists>) {
    super(resolveRules(rules), lists);
    this.players = this.rules.players;
    this.ring = ringOf(this.rules.players);
    this.maxTurns = this.rules.maxTurns;
    this.view = new View(this);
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
      this.owed = this.ruleTable.debts[top];
      this.offer(this.ruleTable.answers[top]);
      return;
    }
    this.lay(top);
    while (hasCard(this.ruleTable.covered, this.lastPlay) && talon.size > 0) this.lay(talon.take());
    this.offer(this.ruleTable.followers[this.lastPlay]);
  }

  /** @internal An empty table, with the whole deck in the talon. */
  clear(): void {
    this.talon.reset();
    this.serial = (this.serial + 1) | 0;
    for (let seat = 0; seat < this.players; seat++) this.places[seat] = 0;
    this.seat = this.owed = this.turns = this.historyStart = this.pileSize = this.pileSet = 0;
    this.idleSeats = this.goneSeats = this.finishers = this.run = this.runDebt = 0;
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
    const { responses, followers, joiners } = this.ruleTable;
    const isPending = this.owed > 0 || this.stopped;
    const allowed = isPending ? responses[this.top] : (this.run > 0 ? joiners : followers)[this.lastPlay];
    this.offer(this.drawn >= 0 ? allowed & (1 << this.drawn) : allowed);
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
      if ((this.ruleTable.special & (1 << move)) === 0) {
        this.owed += this.ruleTable.debts[move];
        this.passTurn(this.ruleTable.answers[move]);
      } else this.afterSpecial(move, hand);
    } else if (this.run > 0) {
      if (move === FORFEIT) this.leave(seat, this.finishers + this.seatsLeft);
      this.endRun();
    } else {
      this.makePass(move);
    }
    if (this.turns >= this.maxTurns) this.over = true;
  }

  private lay(move: Move): void {
    const card = playedCard(move);
    this.pile[this.pileSize++] = card;
    this.pileSet |= 1 << card;
    this.lastPlay = move;
  }

  /** With its stop and its turn of direction, but not yet its debt. */
  private putOnPile(move: Move): void {
    this.lay(move);
    this.pass = this.ruleTable.passes[move];
    if (hasCard(this.ruleTable.cards.reverse, playedCard(move))) this.direction = -this.direction;
  }

  /** Follows a card that may change a debt or keep the turn. `hand` is what its player has left. */
  private afterSpecial(move: Move, hand: CardSet): void {
    const { cards, joiners, followers } = this.ruleTable;
    const card = playedCard(move);
    const isBurnt = this.run === 3 && this.rules.several === 'burn';
    if (hand !== 0 && (isBurnt || hasCard(cards.again, card))) {
      this.owed = this.run = this.runDebt = 0;
      this.pass = DRAW;
      this.offer(followers[move]);
      return;
    }
    this.offer(joiners[move]);
    this.runDebt = debtAfter(this.ruleTable, this.owed + this.runDebt, card);
    this.owed = 0;
    this.run++;
    this.pass = STAND;
    if (this.playable === 0) this.endRun();
  }

  /** Hands the run's debt or stop to the next player. */
  private endRun(): void {
    this.owed = this.runDebt;
    this.run = this.runDebt = 0;
    this.pass = this.ruleTable.passes[this.lastPlay];
    this.passTurn(this.owed > 0 ? this.ruleTable.responses[this.top] : this.ruleTable.answers[this.lastPlay]);
  }

  private makePass(move: Move): void {
    const allowed = this.ruleTable.followers[this.lastPlay];
    const owed = this.owed;
    this.owed = 0;
    this.pass = DRAW;
    this.drawn = NO_CARD;
    if (move === DRAW) {
      const { drawUntilPlayable, playAfterDraw, playAfterDebt } = this.rules;
      const isSearch = drawUntilPlayable === true && owed === 0;
      const cards = isSearch ? this.drawCards(DECK_SIZE, allowed) : this.drawCards(atLeastOne(owed), 0);
      if (playAfterDraw === true && owed === 0 && (cards & allowed) !== 0) {
        this.drawn = firstCard(cards & allowed);
        this.pass = STAND;
        this.offer(cards & allowed);
        return;
      }
      if (playAfterDebt === true && owed > 0) {
        this.offer(allowed);
        return;
      }
    } else if (move === FORFEIT) {
      this.leave(this.seat, this.finishers + this.seatsLeft);
    }
    this.passTurn(allowed);
  }

  /** Stops early at any of `enough`. */
  private drawCards(wanted: number, enough: CardSet): CardSet {
    const talon = this.talon;
    let cards = 0;
    let count = 0;
    while (count < wanted && (cards & enough) === 0 && (talon.size > 0 || this.recycle() === true)) {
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
    const { notLast } = this.ruleTable.cards;
    const barred = notLast !== 0 && withoutFirst(hand) === 0 ? notLast : 0;
    this.hand = hand;
    this.playable = hand & allowed & ~barred;
  }

  private goOut(seat: number): void {
    this.idleSeats |= 1 << seat;
    if (this.ruleTable.returners === 0) this.finish(seat);
  }

  /** Where a card can bring a player back, they finish only here, as the turn reaches them. */
  private skipIdleSeats(): void {
    while (this.over === false && (this.idleSeats & (1 << this.seat)) !== 0) {
      if ((this.goneSeats & (1 << this.seat)) === 0) {
        if (this.owed > 0 && hasCard(this.ruleTable.returners, this.top)) return;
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
