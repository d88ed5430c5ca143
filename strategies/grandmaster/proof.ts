// Exact search, for two players when no card is hidden: can one of them go out, whatever the other does?
import {
  countCards,
  DRAW,
  firstCard,
  Game,
  type Move,
  play,
  Rank,
  type Rng,
  type Rules,
  rankOf,
  type View,
  withoutFirst,
} from 'prsi-sim/core';

/** Larger hands seldom go out by force, and take long to prove that they do not. */
const MOST_CARDS = 5;
const MOST_MOVES_TRIED = 300;
const MOST_TURNS = 24;

export class Prover {
  /** By turns from the real position. */
  private readonly games: Game[];
  private winner = 0;
  private triesLeft = 0;

  constructor(
    rules: Rules,
    private readonly rng: Rng,
  ) {
    this.games = Array.from({ length: MOST_TURNS + 1 }, () => new Game(rules));
  }

  open(view: View): void {
    view.sample(this.games[0], this.rng);
  }

  /** Whether `seat` is sure to win after the move, without drawing. False if that takes too long to tell. */
  winsAfter(move: Move, seat: number): boolean {
    this.winner = seat;
    this.triesLeft = MOST_MOVES_TRIED;
    return (
      countCards(this.games[0].handOf(seat)) <= MOST_CARDS && this.isWonBy(move, 0, this.games[0], false)
    );
  }

  /** The last move to be tried in a position is made in that very game, which saves half of the copies. */
  private isWonBy(move: Move, turn: number, before: Game, isLast: boolean): boolean {
    if (turn === MOST_TURNS || this.triesLeft-- <= 0 || (before.seat === this.winner && move === DRAW))
      return false;
    const game = isLast ? before : this.games[turn + 1];
    if (!isLast) game.copyFrom(before);
    game.playUnchecked(move);
    if (game.over) return game.winner === this.winner;
    // The winner needs one move that wins, and the other player one that does not lose.
    const decisive = game.seat === this.winner;
    const { canPass, pass } = game;
    const isPassMade = canPass && !(decisive && pass === DRAW);
    for (let rest = game.playable; rest !== 0; ) {
      const card = firstCard(rest);
      rest = withoutFirst(rest);
      for (let suit = rankOf(card) === Rank.Over ? 3 : 0; suit >= 0; suit--) {
        const isFinal = rest === 0 && suit === 0 && !isPassMade;
        if (this.isWonBy(play(card, suit), turn + 1, game, isFinal) === decisive) return decisive;
      }
    }
    if (isPassMade) return this.isWonBy(pass, turn + 1, game, true);
    // The winner's draw is no way to win, but it counts as tried.
    if (canPass && turn + 1 < MOST_TURNS) this.triesLeft--;
    return !decisive;
  }
}
