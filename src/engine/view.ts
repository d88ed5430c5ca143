import { type Card, type CardSet, countCards, hasCard, NO_CARD, type Suit } from './cards.js';
import { EFFECTS, type Effect } from './effects.js';
import type { GameState } from './game-state.js';
import { findName } from './input/names.js';
import { knownCards, sampleWorld, unseenCards } from './knowledge.js';
import { drawnIn, isPlay, type Move, moveIn, playedCard, seatIn, type Turn } from './moves.js';
import type { Rng } from './rng.js';
import { debtAfter, type RuleTable } from './rule-table.js';
import { differingRules, type Rules } from './rules.js';

/** All that the player to move knows, and nothing else. It is reused, so it is valid only during `choose`. */
export class View {
  readonly #game: GameState;

  constructor(game: GameState) {
    this.#game = game;
  }

  get rules(): Rules {
    return this.#game.rules;
  }

  get seat(): number {
    return this.#game.seat;
  }

  get players(): number {
    return this.#game.rules.players;
  }

  get hand(): CardSet {
    return this.#game.hand;
  }

  /** The cards of `hand` that may be played now. */
  get playable(): CardSet {
    return this.#game.playable;
  }

  get top(): Card {
    return this.#game.top;
  }

  /** The suit to follow: the top card's, or the one that an over named. */
  get suit(): Suit {
    return this.#game.suit;
  }

  /** Whichever of `DRAW` and `STAND` applies. */
  get pass(): Move {
    return this.#game.pass;
  }

  /** Whether `pass` is legal. It always is when nothing is playable. */
  get canPass(): boolean {
    return this.#game.canPass;
  }

  /** The cards that the player must draw, unless they answer. */
  get owed(): number {
    return this.#game.owed;
  }

  /** Whether the top card stops the player. */
  get stopped(): boolean {
    return this.#game.stopped;
  }

  /** Under `playAfterDraw`, the card just drawn that may now be played; otherwise `NO_CARD`. */
  get drawn(): Card {
    return this.#game.drawn;
  }

  /** Under `several`, how many cards the player has laid in a run that they may go on with; otherwise 0. */
  get run(): number {
    return this.#game.run;
  }

  /** The debt that this run will leave to the next player. */
  get runDebt(): number {
    return this.#game.runDebt;
  }

  /** 1 towards higher seats, −1 towards lower ones. */
  get direction(): number {
    return this.#game.direction;
  }

  /** The number of moves made so far. */
  get turns(): number {
    return this.#game.turns;
  }

  cardsHeld(seat: number): number {
    return countCards(this.#game.hands[seat]);
  }

  /** From 1 for a seat that has left the game; 0 for one that is still in it. */
  placeOf(seat: number): number {
    return this.#game.places[seat];
  }

  /** The cards on the pile, the top one included. */
  get pile(): CardSet {
    return this.#game.pileSet;
  }

  get pileSize(): number {
    return this.#game.pileSize;
  }

  /** The pile in order: 0 is its oldest card. `NO_CARD` outside it. */
  pileCard(index: number): Card {
    return index >= 0 && index < this.#game.pileSize ? this.#game.pile[index] : NO_CARD;
  }

  get talonSize(): number {
    return this.#game.talon.size;
  }

  /** After a flip, the talon in order: 0 is drawn next. Otherwise `NO_CARD`. */
  talonCard(index: number): Card {
    const { flipped, cards, size } = this.#game.talon;
    return flipped && index >= 0 && index < size ? cards[size - 1 - index] : NO_CARD;
  }

  /** The cards that `seat` is known to hold, from a flip or because no other place is left for them. */
  knownCards(seat: number): CardSet {
    return knownCards(this.#game, seat);
  }

  /** The cards whose exact place is not known. */
  get unseen(): CardSet {
    return unseenCards(this.#game);
  }

  /** The number of recorded moves: all of a real game's, but only the new ones of a copy or a sample. */
  get historyLength(): number {
    return this.#game.turns - this.#game.historyStart;
  }

  /** The recorded move at `index`, the oldest being 0. */
  moveAt(index: number): Move {
    return moveIn(this.#turn(index));
  }

  /** The seat that made that move. */
  seatAt(index: number): number {
    return seatIn(this.#turn(index));
  }

  /** The number of cards that the move drew. */
  drawnAt(index: number): number {
    return drawnIn(this.#turn(index));
  }

  /** The cards that have an effect under these rules, such as `skip`. */
  cardsWith(effect: Effect): CardSet {
    const { cards } = this.#game.ruleTable;
    return cards[effect] ?? cards[findName('effect', String(effect), EFFECTS)];
  }

  /** The cards that the next player owes for `card`. */
  debtOf(card: Card): number {
    return this.#game.ruleTable.debts[playedCard(card)];
  }

  /** The debt that a play would leave if it were made now: added, doubled, handed on or ended. */
  debtAfter(move: Move): number {
    const { ruleTable, owed, runDebt } = this.#game;
    return isPlay(move) ? debtAfter(ruleTable, owed + runDebt, playedCard(move)) : runDebt;
  }

  /** The cards that would go on a play straight away, if it were made now. */
  answersTo(move: Move): CardSet {
    const { ruleTable, owed, runDebt } = this.#game;
    const handsOn = owed + runDebt > 0 && isPlay(move) && hasCard(ruleTable.carriers, playedCard(move));
    return handsOn ? ruleTable.responses[playedCard(move)] : ruleTable.answers[move] | 0;
  }

  /** Whether the overs differ in what they do or answer, beyond `notLast` and `single`. */
  get oversDiffer(): boolean {
    return this.#game.ruleTable.oversDiffer;
  }

  /** The cards that go on a play when nothing is pending. */
  followersOf(move: Move): CardSet {
    return this.#game.ruleTable.followers[move] | 0;
  }

  /** The cards that may join a play in a run. */
  joinersOf(move: Move): CardSet {
    return this.#game.ruleTable.joiners[move] | 0;
  }

  /** @internal */
  get ruleTable(): RuleTable {
    return this.#game.ruleTable;
  }

  /** @internal Changes with each game. */
  get serial(): number {
    return this.#game.serial;
  }

  /** A new array of every legal move. */
  legalMoves(): Move[] {
    return this.#game.legalMoves();
  }

  /**
   * Makes `world`, a `Game` with the same rules, one that this view could belong to. All layouts that fit
   * the known cards and counts are equally likely: nothing is inferred from what others did not play.
   */
  sample(world: GameState, rng: Rng): void {
    if (world.sameRules !== this.rules) this.#checkWorld(world);
    sampleWorld(this.#game, world, rng);
  }

  #checkWorld(world: GameState): void {
    const [name] = differingRules(world.rules, this.rules);
    if (name)
      throw new Error(`sample needs a world with the same rules, but ${name} differs: use new Game(rules)`);
    world.sameRules = this.rules;
  }

  #turn(index: number): Turn {
    // Beyond its length the array holds moves of an earlier game, which may have had these very cards.
    if (!(index >= 0 && index < this.historyLength)) throw new RangeError(`there is no move ${index} yet`);
    return this.#game.history[this.#game.historyStart + index];
  }
}
