import { countCards, OVERS, withoutFirst } from '../engine/cards.js';
import type { Game } from '../engine/game.js';
import { MAX_PLAYERS } from '../engine/rules.js';

/** A win is a comeback if the winner once held at least this many cards more than an opponent. */
const COMEBACK_CARDS = 3;

/** Watches a game for what rule designers want to know. */
export class Meter {
  /** Turns with more than one way to play a card. Passing does not count, nor does the suit named by a last card. */
  choices = 0;
  /** Bit n: seat n has been far behind. */
  private behind = 0;
  private readonly held = new Int32Array(MAX_PLAYERS);

  start(game: Game): void {
    this.choices = this.behind = 0;
    for (let seat = 0; seat < game.rules.players; seat++) this.held[seat] = countCards(game.hands[seat]);
  }

  beforeMove(game: Game): void {
    const playable = game.playable;
    const options = withoutFirst(playable) | (this.held[game.seat] > 1 ? playable & OVERS : 0);
    // 1 unless it is 0, without a branch that no processor could predict.
    this.choices += (options | (~options + 1)) >>> 31;
  }

  afterMove(game: Game, mover: number): void {
    const held = this.held;
    const cards = countCards(game.hands[mover]);
    held[mover] = cards;
    for (let seat = 0; seat < game.rules.players; seat++) {
      const gap = cards - held[seat];
      this.behind |=
        (((COMEBACK_CARDS - 1 - gap) >>> 31) << mover) | (((COMEBACK_CARDS - 1 + gap) >>> 31) << seat);
    }
  }

  isComeback(game: Game): boolean {
    return game.winner >= 0 && (this.behind & (1 << game.winner)) !== 0;
  }
}
