import type { Game } from '../engine/game.js';
import { NOBODY } from '../engine/game-state.js';
import { MAX_DEALT, MAX_HAND_SIZE, type Rules } from '../engine/rules.js';
import type { SeriesFormat } from '../formats/parts.js';

export const DEFAULT_SERIES_GAMES = 200;
export const MAX_SERIES_GAMES = 10_000;

/** The running state of one series. Players are indices into the lineup. */
export class Series {
  /** The cards that each player is dealt. */
  readonly cards: number[];
  round = 0;
  /** The winner of `winner-fewer` or the loser of `loser-more`, once there is one. */
  decided = NOBODY;
  readonly format: SeriesFormat;
  private readonly rules: Rules;
  private readonly bySeat: number[];

  constructor(format: SeriesFormat, rules: Rules) {
    this.format = format;
    this.rules = rules;
    this.cards = Array.from({ length: rules.players }, () => rules.handSize);
    this.bySeat = [...this.cards];
  }

  get over(): boolean {
    return this.decided !== NOBODY || this.round >= this.format.maxGames;
  }

  restart(): void {
    this.cards.fill(this.rules.handSize);
    this.round = 0;
    this.decided = NOBODY;
  }

  /** Seat by seat. The array is reused. */
  handSizes(lineup: ArrayLike<number>): readonly number[] {
    for (let seat = 0; seat < lineup.length; seat++) this.bySeat[seat] = this.cards[lineup[seat]];
    return this.bySeat;
  }

  /** Takes in a game that is over. */
  score(game: Game, lineup: ArrayLike<number>): void {
    this.round++;
    if (this.format.mode === 'winner-fewer') {
      if (game.winner !== NOBODY && --this.cards[lineup[game.winner]] === 0)
        this.decided = lineup[game.winner];
      return;
    }
    const seat = game.places.indexOf(lineup.length);
    if (seat < 0) return;
    let dealt = 0;
    for (let player = 0; player < lineup.length; player++) dealt += this.cards[player];
    if (++this.cards[lineup[seat]] > MAX_HAND_SIZE || dealt + 1 > MAX_DEALT) this.decided = lineup[seat];
  }

  /** In `loser-more`, everyone but the loser wins. */
  isWonBy(player: number): boolean {
    return this.decided !== NOBODY && (player === this.decided) === (this.format.mode === 'winner-fewer');
  }
}
