// What the moves of a game suggest about each hand. Nothing here is certain: a player may draw although they could play.
import { type CardSet, hasCard, suitOf } from './cards.js';
import { DRAW, isPlay, type Move, namedSuit, namesSuit, playedCard } from './moves.js';
import * as at from './observation-layout.js';
import { MAX_PLAYERS } from './rules.js';
import type { View } from './view.js';

const NONE = -1;
const [NO, YES] = [0, 1];
/** The history does not say which card was turned up, and so whether the first plays hand its debt on. */
const PERHAPS = 2;
const LAST_LEVEL = at.DECLINED_LEVELS - 1;

export class Clues {
  /**
   * For each seat, the words of another player in an observation. Level n of `DECLINED` has the cards that
   * the player passed on, and can since have gained at most n of.
   */
  readonly seats = new Int32Array(MAX_PLAYERS * at.OTHER_WORDS);
  private movesRead = 0;
  private lastPlay: Move = NONE;
  private lastMove: Move = NONE;
  private lastSeat = NONE;
  /** Whether a debt or a stop is still to be served. */
  private pending = PERHAPS;

  clear(): void {
    const { seats } = this;
    seats.fill(0);
    for (let word = at.CHOSEN_SUIT; word < seats.length; word += at.OTHER_WORDS) seats[word] = NONE;
    this.movesRead = 0;
    this.lastPlay = this.lastMove = this.lastSeat = NONE;
    this.pending = PERHAPS;
  }

  /** Goes on from `other` in a sampled world, whose own history starts empty. */
  branchFrom(other: Clues): void {
    this.seats.set(other.seats);
    this.movesRead = 0;
    this.lastPlay = other.lastPlay;
    this.lastMove = other.lastMove;
    this.lastSeat = other.lastSeat;
    this.pending = other.pending;
  }

  catchUp(view: View): void {
    const length = view.historyLength;
    for (; this.movesRead < length; this.movesRead++) {
      const move = view.moveAt(this.movesRead);
      const seat = view.seatAt(this.movesRead);
      if (isPlay(move)) this.notePlay(view, seat, move);
      else this.notePass(view, seat, move, view.drawnAt(this.movesRead));
      this.lastMove = move;
      this.lastSeat = seat;
    }
  }

  private notePlay(view: View, seat: number, move: Move): void {
    const { seats } = this;
    const base = seat * at.OTHER_WORDS;
    const card = playedCard(move);
    const declined = base + at.DECLINED;
    let level = 0;
    while (level <= LAST_LEVEL && !hasCard(seats[declined + level], card)) level++;
    if (level === 0) {
      // They held it when they passed, so their passes so far prove nothing.
      seats[base + at.BLUFFS]++;
      for (; level <= LAST_LEVEL; level++) seats[declined + level] = 0;
    }
    // It was one of the cards drawn since, so one fewer of those is left.
    for (; level <= LAST_LEVEL; level++) seats[declined + level - 1] = seats[declined + level];
    const isSwitch = this.lastPlay !== NONE && suitOf(card) !== namedSuit(this.lastPlay);
    if (namesSuit(move) || isSwitch) {
      seats[base + at.CHOSEN_SUIT] = namedSuit(move);
      seats[base + at.WAS_NAMED] = namesSuit(move) ? 1 : 0;
    }
    if (namesSuit(move)) seats[base + at.OVERS_PLAYED]++;
    const { cards, carriers } = view.ruleTable;
    const isAttack = hasCard(cards.draw | cards.skip, card);
    if (isAttack) seats[base + at.ATTACKS_PLAYED]++;
    seats[base + at.RECENT_DRAWS] = (seats[base + at.RECENT_DRAWS] << 1) & 0xff;
    // A player who moves again without going on with a run has nothing pending.
    const startsAfresh = seat === this.lastSeat && !hasCard(view.joinersOf(this.lastPlay), card);
    if (isAttack) this.pending = YES;
    else if (startsAfresh || !hasCard(carriers, card)) this.pending = NO;
    this.lastPlay = move;
  }

  private notePass(view: View, seat: number, move: Move, drawn: number): void {
    const { seats, lastPlay } = this;
    const base = seat * at.OTHER_WORDS;
    const movesAgain = seat === this.lastSeat;
    let allowed: CardSet = 0;
    // The most of `allowed` that this move can have brought.
    let gained = drawn;
    if (movesAgain && move !== DRAW) {
      // It ends a run, or keeps a card that was just drawn.
      if (isPlay(this.lastMove)) allowed = view.joinersOf(lastPlay);
    } else {
      const followers = lastPlay === NONE ? 0 : view.followersOf(lastPlay);
      const pending = lastPlay === NONE || movesAgain ? NO : this.pending;
      allowed = pending === NO ? followers : view.ruleTable.responses[playedCard(lastPlay)];
      if (pending === PERHAPS) allowed &= followers;
      const isFree = pending === NO;
      if (isFree && view.rules.drawUntilPlayable === true) gained = Math.min(drawn, 1);
      if (isFree) seats[base + at.RECENT_DRAWS] = ((seats[base + at.RECENT_DRAWS] << 1) | 1) & 0xff;
      if (isFree && lastPlay !== NONE && seats[base + at.CHOSEN_SUIT] === namedSuit(lastPlay)) {
        seats[base + at.CHOSEN_SUIT] = NONE;
        seats[base + at.WAS_NAMED] = 0;
      }
      this.pending = NO;
    }
    for (let level = LAST_LEVEL; level >= 0; level--)
      seats[base + at.DECLINED + level] =
        (level < drawn ? 0 : seats[base + at.DECLINED + level - drawn]) | (level < gained ? 0 : allowed);
  }
}
