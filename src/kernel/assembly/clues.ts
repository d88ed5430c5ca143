// What the moves suggest about each hand, step for step as in the engine's clues.ts.
import { DRAW, namedSuit } from './cards';
import { followersOf, joinersOf, responsesTo, rules } from './state';

const NONE = -1;
const NO = 0;
const YES = 1;
const PERHAPS = 2;
export const DECLINED_LEVELS = 5;
const LAST_LEVEL = DECLINED_LEVELS - 1;
const SEAT_BYTES = 48;

/** The sets of declined cards follow these fields. */
@unmanaged
export class SeatClues {
  chosenSuit: i32;
  wasNamed: i32;
  recentDraws: i32;
  bluffs: i32;
  oversPlayed: i32;
  attacksPlayed: i32;

  declined(level: i32): i32 {
    return load<i32>(changetype<i32>(this) + 4 * level, offsetof<SeatClues>());
  }

  setDeclined(level: i32, cards: i32): void {
    store<i32>(changetype<i32>(this) + 4 * level, cards, offsetof<SeatClues>());
  }
}

/** Those of each seat follow these fields. */
@unmanaged
export class Clues {
  lastPlay: i32;
  lastMove: i32;
  lastSeat: i32;
  pending: i32;

  of(seat: i32): SeatClues {
    return changetype<SeatClues>(changetype<i32>(this) + offsetof<Clues>() + SEAT_BYTES * seat);
  }

  clear(): void {
    this.lastPlay = this.lastMove = this.lastSeat = NONE;
    this.pending = PERHAPS;
    for (let seat = 0; seat < rules.players; seat++) {
      const start = changetype<i32>(this.of(seat));
      for (let at = 0; at < SEAT_BYTES; at += 16) v128.store(start + at, i32x4.splat(0));
      this.of(seat).chosenSuit = NONE;
    }
  }

  note(seat: i32, move: i32, drawn: i32): void {
    if (move < DRAW) this.notePlay(seat, move);
    else this.notePass(seat, move, drawn);
    this.lastMove = move;
    this.lastSeat = seat;
  }

  private notePlay(seat: i32, move: i32): void {
    const own = this.of(seat);
    const card = 1 << move;
    const lastPlay = this.lastPlay;
    let level = 0;
    while (level <= LAST_LEVEL && (own.declined(level) & card) === 0) level++;
    if (level === 0) {
      own.bluffs++;
      for (; level <= LAST_LEVEL; level++) own.setDeclined(level, 0);
    }
    for (; level <= LAST_LEVEL; level++) own.setDeclined(level - 1, own.declined(level));
    const namesSuit = i32(move >= 32);
    if (namesSuit || (lastPlay !== NONE && (move & 31) >> 3 !== namedSuit(lastPlay))) {
      own.chosenSuit = namedSuit(move);
      own.wasNamed = namesSuit;
    }
    const isAttack = (rules.attackers & card) !== 0;
    own.oversPlayed += namesSuit;
    own.attacksPlayed += i32(isAttack);
    own.recentDraws = (own.recentDraws << 1) & 0xff;
    const startsAfresh = seat === this.lastSeat && (lastPlay === NONE || (joinersOf(lastPlay) & card) === 0);
    const isCarried = !startsAfresh && (rules.carriers & card) !== 0;
    this.pending = select(YES, select(this.pending, NO, isCarried), isAttack);
    this.lastPlay = move;
  }

  private notePass(seat: i32, move: i32, drawn: i32): void {
    const own = this.of(seat);
    const lastPlay = this.lastPlay;
    const movesAgain = seat === this.lastSeat;
    let allowed = 0;
    let gained = drawn;
    if (movesAgain && move !== DRAW) {
      if (this.lastMove < DRAW) allowed = joinersOf(lastPlay);
    } else {
      const followers = lastPlay === NONE ? 0 : followersOf(lastPlay);
      const pending = lastPlay === NONE || movesAgain ? NO : this.pending;
      allowed = pending === NO ? followers : responsesTo(lastPlay);
      if (pending === PERHAPS) allowed &= followers;
      if (pending === NO) {
        if (rules.drawUntilPlayable) gained = min(drawn, 1);
        own.recentDraws = ((own.recentDraws << 1) | 1) & 0xff;
        if (lastPlay !== NONE && own.chosenSuit === namedSuit(lastPlay)) {
          own.chosenSuit = NONE;
          own.wasNamed = 0;
        }
      }
      this.pending = NO;
    }
    for (let level = LAST_LEVEL; level >= 0; level--) {
      const earlier = select(0, own.declined(max(level - drawn, 0)), level < drawn);
      own.setDeclined(level, earlier | select(0, allowed, level < gained));
    }
  }
}
