import type { Move } from '../engine/moves.js';
import { parsePosition } from '../engine/position-text.js';
import type { Rules } from '../engine/rules.js';
import type { Estimate } from '../strategy/contract.js';
import type { Entrant } from './batch.js';
import { FaultError, illegalMove } from './fault.js';
import type { Contender, Table } from './table.js';

export interface Question {
  entrant: Entrant;
  rules: Rules;
  /** In the notation of `parsePosition`. */
  position: string;
  seed: string;
  moveTimeout: number;
}

export interface Answer {
  move: Move;
  /** Best first. Only from a strategy that has `analyse`. */
  estimates?: Estimate[];
}

/** Asks a strategy about one position. Throws what it throws, or at an illegal answer. */
export function consult({ rules, position, seed }: Question, contender: Contender, table: Table): Answer {
  const given = parsePosition(position, rules, seed);
  const player = table.player(contender, given.seat);
  const game = table.setUp(seed, { game: 0, round: 0, moves: [] });
  game.copyFrom(given);
  const move = player.choose(game.view);
  if (!game.isLegal(move)) throw illegalMove(move);
  const estimates = player.analyse?.(game.view).map(({ move, chance }) => ({ move, chance }));
  if (estimates?.some(({ move, chance }) => !game.isLegal(move) || !(chance >= 0 && chance <= 1))) {
    throw new FaultError('illegal-move', 'rated an illegal move, or gave a chance outside 0 to 1');
  }
  return { move, estimates: estimates?.sort((a, b) => b.chance - a.chance) };
}
