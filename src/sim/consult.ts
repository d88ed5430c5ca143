import type { Game } from '../engine/game.js';
import { FORFEIT, type Move } from '../engine/moves.js';
import { parsePosition } from '../engine/position-text.js';
import type { Rules } from '../engine/rules.js';
import type { Estimate, Player, Strategy } from '../strategy/contract.js';
import { askPlayer, FaultError } from '../strategy/player.js';
import type { Entrant } from './batch.js';
import { type Fault, faultOf, type Moment, setUpFault } from './fault.js';
import type { Table } from './table.js';
import type { Trace } from './trace.js';

export interface Consultation {
  lineup: [Pick<Entrant, 'options'>];
  rules: Rules;
  /** In the notation of `parsePosition`, or a turn of a recorded game. */
  position: string | Moment;
  seed: string;
}

export interface Answer {
  move: Move;
  /** Best first. Only from a strategy that has `analyse`. */
  estimates?: Estimate[];
}

/** Best first. Throws what the player throws. */
export function estimatesOf(player: Player, game: Game): Estimate[] | undefined {
  if (!player.analyse) return undefined;
  const given = player.analyse(game.view);
  if (!Array.isArray(given)) throw new FaultError('error', 'has an analyse that did not return a list');
  const estimates: Estimate[] = [];
  for (const { move, chance } of given) {
    if (!game.isLegal(move) || !(chance >= 0 && chance <= 1))
      throw new FaultError('illegal-move', 'rated an illegal move, or gave a chance outside 0 to 1');
    // For a handful of moves, inserting takes a fraction of the time of `sort`.
    let at = estimates.length;
    for (; at > 0 && estimates[at - 1].chance < chance; at--) estimates[at] = estimates[at - 1];
    estimates[at] = { move, chance };
  }
  return estimates;
}

/** The player is asked at its earlier turns too, so that its memory and its luck are as they were in the game. */
function answerInGame(player: Player, table: Table, seed: string, moment: Moment, trace?: Trace): Answer {
  const { seat } = table.game;
  const game = table.setUp(seed, { ...moment, moves: [] });
  const ask = (): Move => {
    trace?.startAsking(0);
    return askPlayer(player, game, game.view);
  };
  for (const move of moment.moves) {
    if (game.seat === seat && move !== FORFEIT) ask();
    game.playUnchecked(move);
  }
  const move = ask();
  trace?.startAsking(0);
  table.startTurnStream(seed, moment);
  return { move, estimates: estimatesOf(player, game) };
}

/** Asks a strategy about one position. `table` has a scripted talon. */
export function consult(
  { lineup, rules, position, seed }: Consultation,
  table: Table,
  strategy: Strategy,
  trace?: Trace,
): Answer | { fault: Fault } {
  const isText = typeof position === 'string';
  const given = isText ? parsePosition(position, rules, seed) : table.setUp(seed, position);
  let player: Player | undefined;
  try {
    player = table.player(strategy, lineup[0].options, given.seat);
    if (!isText) return answerInGame(player, table, seed, position, trace);
    const game = table.setUp(seed, { game: 0, round: 0, moves: [] });
    game.copyFrom(given);
    return { move: askPlayer(player, game, game.view), estimates: estimatesOf(player, game) };
  } catch (thrown) {
    return { fault: player ? faultOf(thrown, 0) : setUpFault(thrown, 0) };
  }
}
