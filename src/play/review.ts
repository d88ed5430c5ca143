import type { RatedMove } from '../formats/review.js';

/** Smaller losses are within the judge's own error. */
export const LEAST_LOSS = 0.02;

/** That many of a seat's moves which lost the most winning chance, the worst first. */
export const costliestOf = (rated: RatedMove[], seat: number, count: number): RatedMove[] =>
  rated
    .filter((move) => move.seat === seat && (move.loss ?? 0) >= LEAST_LOSS)
    .sort((a, b) => (b.loss ?? 0) - (a.loss ?? 0))
    .slice(0, count);

/** How a seat's chance changed, by its own move on `turn` or else since that. */
export interface Swing {
  turn: number;
  from: number;
  to: number;
  isOwnMove: boolean;
}

/** The largest step towards how the game ended for that seat, short of the end itself. */
export function turningPoint(rated: RatedMove[], seat: number, hasWon: boolean): Swing | undefined {
  const own = rated.flatMap(({ chance, loss = 0, ...move }) =>
    move.seat === seat && chance !== undefined
      ? { turn: move.turn, before: chance + loss, after: chance }
      : [],
  );
  const swings = own.flatMap(({ turn, before, after }, at) => [
    { turn, from: before, to: after, isOwnMove: true },
    { turn, from: after, to: own[at + 1]?.before ?? after, isOwnMove: false },
  ]);
  const size = ({ from, to }: Swing): number => (hasWon ? to - from : from - to);
  return swings.filter((swing) => size(swing) >= LEAST_LOSS).sort((a, b) => size(b) - size(a))[0];
}
