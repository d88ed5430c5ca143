import type { Game } from '../../engine/game.js';
import { NOBODY } from '../../engine/game-state.js';
import { InputError } from '../../engine/input/errors.js';
import type { Values } from '../../engine/input/settings.js';
import { FORFEIT, type Move } from '../../engine/moves.js';
import { moveText } from '../../engine/notation.js';
import { loggedPositionText } from '../../engine/position-text.js';
import type { Estimate, Strategy } from '../../strategy/contract.js';
import { FaultError } from '../../strategy/player.js';
import { estimatesOf } from '../consult.js';
import { type Fault, faultOf, type Moment, questionIn } from '../fault.js';
import type { Table } from '../table.js';
import type { Trace } from '../trace.js';

/** Losses are rounded to whole parts of a win, so that their sums do not depend on the order of adding. */
export const LOSS_PARTS = 1e6;

export interface Rating {
  played: Estimate;
  best: Estimate;
  /** Best first. */
  all: Estimate[];
  /** In `LOSS_PARTS`. */
  loss: number;
}

/** A fault that ends a review, on its way to `faultIn`. */
export class Halt extends Error {
  constructor(readonly fault: Fault) {
    super(fault.what);
  }
}

export function faultIn(work: () => void): Fault | undefined {
  try {
    work();
  } catch (thrown) {
    if (thrown instanceof Halt) return thrown.fault;
    throw thrown;
  }
}

const NO_JUDGE =
  'cannot be the judge, because it has no analyse with which to rate moves. grandmaster has one.';

/** Has a strategy rate the moves of recorded games, each from the view of the player who made it. Its faults halt. */
export class Judge {
  /** `player` is the judge's index into its task's lineup. */
  constructor(
    private readonly table: Table,
    private readonly seed: string,
    private readonly player: number,
    private readonly trace?: Trace,
  ) {}

  seat(strategy: Strategy, options: Values): this {
    const { table, player } = this;
    this.trace?.startLoading(player);
    const fault = table.seatAll([strategy], [{ options }], undefined);
    if (fault) throw new Halt({ ...fault, player });
    if (!table.seatedAt(0, 0).analyse) throw new Halt(faultOf(new InputError(NO_JUDGE), player));
    return this;
  }

  /** The game as the last walk left it. */
  get game(): Game {
    return this.table.game;
  }

  /** Deals that game again, for a caller that makes the moves. */
  startGame(moment: Moment): Game {
    return this.table.setUp(this.seed, { ...moment, moves: [] });
  }

  /** Plays a game through, and yields each wanted move before it is made. Once it has a winner there is no chance to lose. */
  *walk(moment: Moment, wants: (game: Game) => boolean): Generator<Move> {
    const game = this.startGame(moment);
    for (const move of moment.moves) {
      if (game.winner === NOBODY && move !== FORFEIT && wants(game)) yield move;
      game.playUnchecked(move);
    }
  }

  /** Rates a move of `game`, which belongs to the game of `moment`. */
  rate(moment: Moment, move: Move): Rating {
    const { table, game } = this;
    this.trace?.startAsking(this.player);
    table.startTurnStream(this.seed, moment);
    try {
      const estimates = estimatesOf(table.seatedAt(0, game.seat), game) ?? [];
      const played = estimates.find((estimate) => estimate.move === move);
      if (!played) throw new FaultError('illegal-move', `did not rate the legal move ${moveText(move)}`);
      const [best] = estimates;
      return { played, best, all: estimates, loss: Math.round(LOSS_PARTS * (best.chance - played.chance)) };
    } catch (thrown) {
      const fault = faultOf(thrown, this.player);
      const what = `${fault.what} (as the judge of game ${moment.game}, turn ${game.turns + 1})`;
      throw new Halt({
        ...fault,
        what,
        question: { ...questionIn(game), position: loggedPositionText(game) },
      });
    }
  }
}
