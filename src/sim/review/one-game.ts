// One game move by move: what each move cost, and what luck did.
import { FORFEIT } from '../../engine/moves.js';
import { moveText } from '../../engine/notation.js';
import type { Rules } from '../../engine/rules.js';
import type { GameRecord } from '../../formats/log.js';
import type { Account, RatedMove } from '../../formats/review.js';
import type { Estimate, Strategy } from '../../strategy/contract.js';
import type { Entrant } from '../batch.js';
import type { Fault } from '../fault.js';
import { momentOf } from '../logged-game.js';
import type { Table } from '../table.js';
import type { Trace } from '../trace.js';
import { faultIn, Judge, LOSS_PARTS } from './judge.js';

export interface GameToRate {
  /** The judge. */
  lineup: [Pick<Entrant, 'options'>];
  rules: Rules;
  seed: string;
  record: GameRecord;
}

export interface RatedGame {
  moves: RatedMove[];
  /** For each of those that is rated, every legal move, best first. */
  estimates: Estimate[][];
}

/** Rates every player's moves, forced ones too. `table` has a scripted talon. */
export function rateGame(
  { lineup, seed, record }: GameToRate,
  table: Table,
  strategy: Strategy,
  trace?: Trace,
): RatedGame | { fault: Fault } {
  const moment = momentOf(record);
  const moves: RatedMove[] = record.moves.map((move, at) => ({ turn: at + 1, ...move }));
  const estimates = moves.map((): Estimate[] => []);
  const fault = faultIn(() => {
    const judge = new Judge(table, seed, 0, trace).seat(strategy, lineup[0].options);
    for (const move of judge.walk(moment, () => true)) {
      const { played, best, all, loss } = judge.rate(moment, move);
      estimates[judge.game.turns] = all;
      const better = loss > 0 && { best: moveText(best.move) };
      Object.assign(moves[judge.game.turns], { chance: played.chance, loss: loss / LOSS_PARTS, ...better });
    }
  });
  return fault ? { fault } : { moves, estimates };
}

/**
 * Follows one seat's chance from an even share to 1 or 0. Its own mistakes lower it, and those of the others,
 * shared out evenly, raise it. Whatever else moved it between two of its turns is luck. A forfeit or an
 * early stop is nobody's luck, so the account then ends at the chance before it.
 */
export function accountFor(
  seat: number,
  rated: RatedMove[],
  { lineup, winner }: GameRecord,
): { moves: RatedMove[]; account: Account } {
  const start = 1 / lineup.length;
  let expected = start;
  let ownMistakes = 0;
  let othersMistakes = 0;
  const moves = rated.map((move) => {
    const { chance, loss } = move;
    if (chance === undefined || loss === undefined) return move;
    if (move.seat !== seat) {
      othersMistakes += loss / (lineup.length - 1);
      expected += loss / (lineup.length - 1);
      return move;
    }
    const luck = chance + loss - expected;
    ownMistakes += loss;
    expected = chance;
    return { ...move, luck };
  });
  // Ratings stop once somebody has won, and a forfeit after that decides nothing.
  const deciding = moves.findLastIndex((move) => move.chance !== undefined) + 1;
  const isForfeit = (move: RatedMove | undefined): boolean => move?.move === moveText(FORFEIT);
  const isCutShort =
    winner === null ||
    isForfeit(moves[deciding]) ||
    moves.slice(0, deciding).some((move) => isForfeit(move) && move.seat === seat);
  const end = isCutShort ? Math.min(1, expected) : Number(winner === seat);
  const luck = end - start + ownMistakes - othersMistakes;
  return {
    moves,
    account: { start, ownMistakes, othersMistakes, luck, end, ...(isCutShort && { isCutShort }) },
  };
}
