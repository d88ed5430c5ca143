import type { Move } from '../engine/moves.js';
import { parsePosition } from '../engine/position-text.js';
import type { Rules } from '../engine/rules.js';
import type { Estimate, Player, Strategy } from '../strategy/contract.js';
import { askPlayer, FaultError } from '../strategy/player.js';
import type { Entrant } from './batch.js';
import { type Fault, faultOf, setUpFault } from './fault.js';
import type { Table } from './table.js';

export interface Consultation {
  lineup: [Entrant];
  rules: Rules;
  /** In the notation of `parsePosition`. */
  position: string;
  seed: string;
}

export interface Answer {
  move: Move;
  /** Best first. Only from a strategy that has `analyse`. */
  estimates?: Estimate[];
}

function answerOf(player: Player, { game }: Table): Answer {
  const move = askPlayer(player, game, game.view);
  const estimates = player.analyse?.(game.view).map(({ move, chance }) => ({ move, chance }));
  if (estimates?.some(({ move, chance }) => !game.isLegal(move) || !(chance >= 0 && chance <= 1))) {
    throw new FaultError('illegal-move', 'rated an illegal move, or gave a chance outside 0 to 1');
  }
  return { move, estimates: estimates?.sort((a, b) => b.chance - a.chance) };
}

/** Asks a strategy about one position. */
export function consult(
  { lineup, rules, position, seed }: Consultation,
  table: Table,
  strategy: Strategy,
): Answer | { fault: Fault } {
  const given = parsePosition(position, rules, seed);
  let player: Player | undefined;
  try {
    player = table.player(strategy, lineup[0].options, given.seat);
    table.setUp(seed, { game: 0, round: 0, moves: [] }).copyFrom(given);
    return answerOf(player, table);
  } catch (thrown) {
    return { fault: player ? faultOf(thrown, 0) : setUpFault(thrown, 0) };
  }
}
