import { DRAW, isPlay, namedSuit, playedCard, Rank, rankOf, suitOf, type View } from '../../../src/core.js';

/** The kinds of card that a pass can deny having: the four suits, then these. */
export const SEVEN_KIND = 4;
export const ACE_KIND = 5;
const KINDS = 6;
const BLUFFS = 6;
const RECENT = 7;
const NOT_DENIED = 99;

/** What the public moves of a game suggest about each hand, and about its player. */
export class Inferences {
  /** Eight numbers a seat: for each kind the most cards it can hold if its passes were forced, then the above. */
  private readonly notes = new Int32Array(48);
  private movesRead = 0;
  /** The kind that the player to move is asked for, and the suit to follow. −1 before the first play. */
  private asked = -1;
  private suit = -1;

  constructor() {
    this.clear();
  }

  clear(): void {
    for (let at = 0; at < 48; at++) this.notes[at] = (at & 7) < KINDS ? NOT_DENIED : 0;
    this.movesRead = 0;
    this.asked = this.suit = -1;
  }

  /** Goes on from `other` in a sampled world, whose own history starts empty. */
  branchFrom(other: Inferences): void {
    this.notes.set(other.notes);
    this.movesRead = 0;
    this.asked = other.asked;
    this.suit = other.suit;
  }

  catchUp(view: View): void {
    const length = view.historyLength;
    if (length < this.movesRead) this.clear();
    for (let at = this.movesRead; at < length; at++) {
      const move = view.moveAt(at);
      const base = 8 * view.seatAt(at);
      if (isPlay(move)) this.notePlay(base, move);
      else this.notePass(base, move === DRAW, view.drawnAt(at));
    }
    this.movesRead = length;
  }

  /** 2 if the seat has just passed on this kind, 1 if it has drawn a few cards since, otherwise 0. */
  denial(seat: number, kind: number): number {
    const most = this.notes[8 * seat + kind];
    return most <= (kind < SEVEN_KIND ? 1 : 2) ? 2 : most <= 4 ? 1 : 0;
  }

  /** How often the seat has played a card that it must have held when it passed. */
  bluffs(seat: number): number {
    return this.notes[8 * seat + BLUFFS];
  }

  /** A bit for each of the seat's last eight free turns, the latest lowest: 1 for a draw. */
  recentDraws(seat: number): number {
    return this.notes[8 * seat + RECENT];
  }

  private notePlay(base: number, move: number): void {
    const { notes } = this;
    const card = playedCard(move);
    const rank = rankOf(card);
    const kind = base + suitOf(card);
    if (rank !== Rank.Over && notes[kind] < NOT_DENIED && --notes[kind] < 0) {
      notes[kind] = NOT_DENIED;
      notes[base + BLUFFS]++;
    }
    notes[base + RECENT] = (notes[base + RECENT] << 1) & 0xff;
    this.suit = namedSuit(move);
    this.asked = rank === Rank.Seven ? SEVEN_KIND : rank === Rank.Ace ? ACE_KIND : this.suit;
  }

  private notePass(base: number, isDraw: boolean, cards: number): void {
    const { notes, asked } = this;
    if (asked >= 0 && (isDraw || asked === ACE_KIND)) notes[base + asked] = 0;
    if (isDraw && asked < SEVEN_KIND) notes[base + RECENT] = ((notes[base + RECENT] << 1) | 1) & 0xff;
    for (let kind = base; kind < base + KINDS; kind++) notes[kind] += cards;
    this.asked = this.suit;
  }
}
