import type { GameState } from '../engine/game-state.js';
import type { Move } from '../engine/moves.js';
import { type Key, keyOf } from '../engine/rng.js';
import { View } from '../engine/view.js';
import { Kernel } from '../kernel/kernel.js';
import { HAND_SIZES } from '../kernel/layout.js';
import type { Strategy } from '../strategy/contract.js';
import { illegalMove } from '../strategy/player.js';
import type { Batch, Outcome } from './batch.js';
import { type Fault, faultOf, type Moment } from './fault.js';
import { isBaseline, playDeals, tallyIn } from './kernel-batch.js';
import type { MoveClock } from './move-clock.js';
import { movesOf } from './record.js';
import { gameNumber } from './seating.js';
import type { Table } from './table.js';
import { emptyTally } from './tally.js';
import type { Trace } from './trace.js';

const NOBODY = -1;

/** Does what `Referee` does, but the kernel keeps the game and plays the baselines, and asks only the others. */
export class KernelReferee {
  // The batch in play, and where it has got to.
  private table!: Table;
  private game!: GameState;
  private views!: View[];
  private key!: Key;
  private trace: Trace | undefined;
  private clock: MoveClock | undefined;
  private handSizes: number[] | undefined;
  private dealLow = 0;
  private dealHigh = 0;
  private rotation = 0;
  private round = 0;
  private mover = NOBODY;

  play(
    batch: Batch,
    table: Table,
    strategies: Strategy[],
    trace: Trace | undefined,
    clock?: MoveClock,
  ): Outcome {
    const started = performance.now();
    const { players } = batch.rules;
    const outcome = (tally: Outcome['tally'], fault?: Fault): Outcome => ({
      tally,
      log: '',
      fault,
      milliseconds: performance.now() - started,
    });
    const unseated = table.seatAll(strategies, batch.lineup, trace);
    if (unseated) return outcome(emptyTally(players), unseated);
    this.table = table;
    this.game = this.kernel.gameUnder(table.game.rules);
    this.views = strategies.map(() => new View(this.game));
    this.key = keyOf(batch.seed);
    this.trace = trace;
    this.clock = clock;
    this.mover = NOBODY;
    this.handSizes = batch.series && Array(players).fill(0);
    try {
      playDeals(this.kernel, batch, isBaseline);
      trace?.stop();
      return outcome(tallyIn(this.kernel, players));
    } catch (thrown) {
      if (this.mover === NOBODY) throw thrown;
      return outcome(tallyIn(this.kernel, players), {
        ...faultOf(thrown, this.mover),
        moment: this.moment(players),
      });
    }
  }

  private readonly startGame = (low: number, high: number, rotation: number, round: number): void => {
    const { game, handSizes } = this;
    if (handSizes !== undefined)
      for (let seat = 0; seat < handSizes.length; seat++) handSizes[seat] = this.dealtSizes[seat];
    this.dealLow = low;
    this.dealHigh = high;
    this.rotation = rotation;
    this.round = round;
    game.serial = (game.serial + 1) | 0;
    // Every seat's, because a plugin may keep the rng of a seat that a baseline now holds.
    for (let seat = 0; seat < game.rules.players; seat++)
      this.table.startStream(seat, this.key, low, high, round);
    this.trace?.startGame(low, high, rotation, round, handSizes);
  };

  private readonly ask = (player: number): Move => {
    const { game, trace, clock } = this;
    trace?.catchUp(game.history, game.turns);
    this.mover = player;
    const seated = this.table.seatedAt(player, game.seat);
    const view = this.views[player];
    const move = clock === undefined ? seated.choose(view) : clock.choose(seated, view, player);
    if (!game.isLegal(move)) throw illegalMove(move);
    this.mover = NOBODY;
    return move;
  };

  private readonly kernel = new Kernel({ startGame: this.startGame, askPlayer: this.ask });
  private readonly dealtSizes = this.kernel.words.subarray(HAND_SIZES / 4);

  private moment(players: number): Moment {
    const { round, handSizes } = this;
    return {
      game: gameNumber(this.dealLow, this.dealHigh, players, this.rotation),
      round,
      handSizes,
      moves: movesOf(this.game),
    };
  }
}
