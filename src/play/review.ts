import { parseMove } from '../engine/notation.js';
import type { RatedMove } from '../formats/review.js';
import type { Estimate } from '../strategy/contract.js';

/** Smaller losses are within the judge's own error. */
const LEAST_LOSS = 0.02;

/** That many of a seat's moves which lost the most winning chance, the worst first. */
export const costliestOf = (rated: RatedMove[], seat: number, count: number): RatedMove[] =>
  rated
    .filter((move) => move.seat === seat && (move.loss ?? 0) >= LEAST_LOSS)
    .sort((a, b) => (b.loss ?? 0) - (a.loss ?? 0))
    .slice(0, count);

/** The best move, and the one that was made. They may be the same. */
export const estimatesIn = ({ move, best = move, chance = 0, loss = 0 }: RatedMove): Estimate[] => [
  { move: parseMove(best), chance: chance + loss },
  { move: parseMove(move), chance },
];
