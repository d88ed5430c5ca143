import { OVERS, withoutFirst } from '../engine/cards.js';
import type { Game } from '../engine/game.js';
import { gainIn, seatIn } from '../engine/moves.js';

/** A win is a comeback if the winner once held at least this many cards more than an opponent. */
const COMEBACK_CARDS = 3;

/** 1 unless it is 0, without a branch that no processor could predict. */
const isAny = (bits: number): number => (bits | (~bits + 1)) >>> 31;

/** Follows the gap between two hands, which were dealt equal, through the game's history. */
function wasFarBehind({ history, turns }: Game, seat: number, rival: number): boolean {
  // Two bits a seat: 1 + what a card more in its hand does to the gap.
  const weights = 0x555 + (1 << (2 * seat)) - (1 << (2 * rival));
  let room = COMEBACK_CARDS - 1;
  let signs = 0;
  for (let turn = 0; turn < turns; turn++) {
    const weight = ((weights >> (2 * seatIn(history[turn]))) & 3) - 1;
    room = (room - Math.imul(weight, gainIn(history[turn]))) | 0;
    signs |= room;
  }
  return signs < 0;
}

/** Watches a game for what rule designers want to know. */
export class Meter {
  /** Turns with more than one way to play a card. Passing does not count, nor does the suit named by a last card. */
  choices = 0;

  start(): void {
    this.choices = 0;
  }

  beforeMove(game: Game): void {
    const { playable, hand } = game;
    const overs = playable & OVERS & (~isAny(withoutFirst(hand)) + 1);
    this.choices = (this.choices + isAny(withoutFirst(playable) | overs)) | 0;
  }

  isComeback(game: Game): boolean {
    const { winner } = game;
    for (let rival = 0; winner >= 0 && rival < game.rules.players; rival++) {
      if (rival !== winner && wasFarBehind(game, winner, rival)) return true;
    }
    return false;
  }
}
