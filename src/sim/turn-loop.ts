import type { Game } from '../engine/game.js';
import type { View } from '../engine/view.js';
import type { Player } from '../strategy/contract.js';
import { illegalMove } from '../strategy/player.js';
import type { Meter } from './meter.js';
import type { MoveClock } from './move-clock.js';
import type { Trace } from './trace.js';

/** Plays up to `endTurn` or to the end of the game, and throws at a fault. */
export type TurnLoop = (
  /** Seat by seat, the index into the lineup. */
  lineup: Uint8Array,
  endTurn: number,
  trace: Trace | undefined,
  meter: Meter | undefined,
  clock?: MoveClock,
) => void;

/**
 * The hot loop, which checks every move. It is a closure because V8 compiles a closure of which there is
 * only one for the very objects that it captures: the game's arrays and tables become fixed addresses.
 * `players` are at 8 × index into the lineup + seat.
 */
export function turnLoopFor(game: Game, players: readonly Player[], views: readonly View[]): TurnLoop {
  return (lineup, endTurn, trace, meter, clock) => {
    while (game.over === false && game.turns < endTurn) {
      const seat = game.seat;
      const index = lineup[seat];
      const view = views[index];
      // A call that only ever sees one strategy can be inlined, so the first two get one each.
      const move =
        clock !== undefined
          ? clock.choose(players[8 * index + seat], view, index)
          : index === 0
            ? players[seat].choose(view)
            : index === 1
              ? players[8 + seat].choose(view)
              : players[8 * index + seat].choose(view);
      if (!game.isLegal(move)) throw illegalMove(move);
      trace?.record(game.turns, move);
      meter?.beforeMove(game);
      game.playUnchecked(move);
    }
  };
}
