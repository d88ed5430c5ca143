import { type Card, type CardSet, cardsOf, DECK_SIZE, NO_CARD, Rank, rankOf, type Suit } from './cards.js';
import { DRAW, isMove, type Move, namedSuit, play, playedCard, STAND } from './moves.js';
import { type RuleTable, ruleTableOf } from './rule-table.js';
import { MAX_PLAYERS, type Rules } from './rules.js';
import { Talon } from './talon.js';

export const NOBODY = -1;

/** The card that a move needs in hand, or none if the number is no move. */
const NEEDED_CARD = Int32Array.from({ length: DRAW }, (_, move) =>
  isMove(move) ? 1 << playedCard(move) : 0,
);

/** Four bits for each place from −1 to `players`: the seat that it wraps round to. */
export function ringOf(players: number): number {
  let ring = 0;
  for (let place = -1; place <= players; place++) ring |= ((place + players) % players) << (4 * (place + 1));
  return ring;
}

/** @internal A game's lists, for one that is kept in the kernel's memory. */
export type GameLists = Pick<GameState, 'hands' | 'places' | 'pile' | 'talon' | 'history'>;

/** Where every card is, and whose turn it is. `Game` adds the moves, and `View` shows one player's part. */
export class GameState {
  readonly rules: Rules;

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
  /** Under `several`, how many cards the player to move has laid in a run that they may go on with; otherwise 0. */
  run = 0;
  /** The debt that this run will leave to the next player. */
  runDebt = 0;
  /** The cards that the player to move may play. */
  playable: CardSet = 0;
  turns = 0;
  over = true;
  /** The seat that finished first, or −1. */
  winner = NOBODY;

  /** @internal */ readonly ruleTable: RuleTable;
  /** @internal Changes whenever another game is dealt or copied into this object. */ serial = 0;
  /** @internal Rules that were found equal to its own. A search samples into it many times, and compares them once. */
  sameRules: Rules | undefined = undefined;
  /** @internal The hand of the player to move. */ hand: CardSet = 0;
  /** @internal */ readonly hands: Int32Array;
  /** @internal From 1, or 0 while the seat has none. */ readonly places: Int32Array;
  /** @internal */ readonly talon: Talon;
  /** @internal Oldest first. */ readonly pile: Uint8Array;
  /** @internal */ pileSize = 0;
  /** @internal */ pileSet: CardSet = 0;
  /** @internal The top card, with the suit that it named. */ lastPlay: Move = 0;
  /** @internal A `Turn` for each move. */ readonly history: Uint16Array;
  /** @internal Copies and set-up positions have no record of the turns before this one. */ historyStart = 0;

  // Bit n stands for seat n. A seat is idle if it has no cards or has left the game.
  /** @internal */ protected idleSeats = 0;
  /** @internal */ protected goneSeats = 0;
  /** @internal */ protected finishers = 0;
  /** @internal */ protected seatsLeft = 0;

  /** @internal */
  constructor(rules: Rules, lists: Partial<GameLists> = {}) {
    this.rules = rules;
    this.ruleTable = ruleTableOf(rules);
    this.hands = lists.hands ?? new Int32Array(MAX_PLAYERS);
    this.places = lists.places ?? new Int32Array(MAX_PLAYERS);
    this.pile = lists.pile ?? new Uint8Array(DECK_SIZE);
    this.talon = lists.talon ?? new Talon();
    this.history = lists.history ?? new Uint16Array(rules.maxTurns);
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
    return this.pass === STAND && this.drawn === NO_CARD && this.run === 0;
  }

  get canPass(): boolean {
    if (this.playable === 0) return true;
    if (this.rules.voluntaryDraw === false) return this.run > 0;
    return this.talon.size > 0 || this.pileSize > 1 || this.owed > 0 || this.pass === STAND;
  }

  handOf(seat: number): CardSet {
    return this.hands[seat];
  }

  /** From 1 for the winner, or 0 while the seat has no place. */
  placeOf(seat: number): number {
    return this.places[seat];
  }

  isLegal(move: unknown): move is Move {
    if (typeof move !== 'number' || this.over === true) return false;
    return move < DRAW ? (NEEDED_CARD[move] & this.playable) !== 0 : move === this.pass && this.canPass;
  }

  /** A new array: the plays in deck order, an over once for each suit, then the pass. */
  legalMoves(): Move[] {
    const moves: Move[] = [];
    if (this.over) return moves;
    for (const card of cardsOf(this.playable)) {
      if (rankOf(card) !== Rank.Over) moves.push(card);
      else for (let suit = 0; suit < 4; suit++) moves.push(play(card, suit));
    }
    if (this.canPass) moves.push(this.pass);
    return moves;
  }

  /** Becomes a copy of a game with the same rules, future draws included, but with no history. */
  copyFrom(other: GameState): void {
    for (let seat = 0; seat < this.rules.players; seat++) {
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
    this.run = other.run;
    this.runDebt = other.runDebt;
    this.playable = other.playable;
    this.turns = this.historyStart = other.turns;
    this.over = other.over;
    this.winner = other.winner;
    this.idleSeats = other.idleSeats;
    this.goneSeats = other.goneSeats;
    this.finishers = other.finishers;
    this.seatsLeft = other.seatsLeft;
  }
}
