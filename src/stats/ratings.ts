import { Z } from './intervals.js';
import { around, jackknifeMargin, type Measured } from './jackknife.js';

/** At [i][j], the points that i took in its games with j. Both entries are 0 for a pair that never met. */
export type Points = number[][];

export const ELO_PER_UNIT = 400 / Math.LN10;
/** An interval reaches at least as far as this many more straight wins or losses per rival would move the rating. */
export const DOUBT_GAMES = 8;

/** Gauss–Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function solve(matrix: number[][], vector: number[]): number[] {
  const rows = matrix.map((row, at) => [...row, vector[at]]);
  for (const [at, pivot] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[at] / pivot[at];
      for (let column = at; column < row.length; column++) row[column] -= factor * pivot[column];
    }
  }
  return rows.map((row, at) => row[vector.length] / row[at]);
}

/**
 * Bradley–Terry ratings in Elo, averaging zero, by Newton's method. Each pair that met is credited one
 * extra drawn game, which keeps a clean sweep finite.
 */
export function fitRatings(points: Points): number[] {
  let ratings = points.map(() => 0);
  for (let step = 0; step < 200; step++) {
    const slope = points.map(() => 0);
    // The ones pin the ratings' mean, which the games leave open, and the small extra a player who met nobody.
    const curvature = points.map((_, i) => points.map((_, j) => (i === j ? 1 + 1e-9 : 1)));
    for (const [i, row] of points.entries()) {
      for (const [j, taken] of row.entries()) {
        if (i === j || taken + points[j][i] === 0) continue;
        const games = taken + points[j][i] + 1;
        const expected = 1 / (1 + Math.exp(ratings[j] - ratings[i]));
        slope[i] += taken + 0.5 - games * expected;
        curvature[i][i] += games * expected * (1 - expected);
        curvature[i][j] -= games * expected * (1 - expected);
      }
    }
    const move = solve(curvature, slope);
    const longest = Math.max(...move.map(Math.abs));
    ratings = ratings.map((rating, at) => rating + move[at] / Math.max(1, longest));
    if (longest < 1e-10) break;
  }
  const mean = ratings.reduce((sum, rating) => sum + rating) / ratings.length;
  return ratings.map((rating) => (rating - mean) * ELO_PER_UNIT);
}

/**
 * `leftOut` holds the points without each group of deals in turn. Where there are too few groups for that,
 * `gamesAsOne` widens the intervals to what they would be if that many games always fell the same way.
 */
export function rate(points: Points, leftOut: Points[], gamesAsOne = 0): Measured[] {
  const refits = leftOut.map(fitRatings);
  const met = (i: number, j: number): boolean => points[i][j] + points[j][i] > 0;
  const doubtGames = (i: number, j: number): number =>
    Math.max(DOUBT_GAMES, Z * Math.sqrt(gamesAsOne * (points[i][j] + points[j][i])));
  return fitRatings(points).map((rating, player) => {
    const moved = (gains: (i: number, j: number) => boolean): number => {
      const doubted = points.map((row, i) =>
        row.map((taken, j) => taken + (gains(i, j) && met(i, j) ? doubtGames(i, j) : 0)),
      );
      return Math.abs(fitRatings(doubted)[player] - rating);
    };
    const up = moved((i) => i === player);
    const down = moved((_, j) => j === player);
    return around(rating, Math.max(up, down, jackknifeMargin(refits.map((refit) => refit[player]))));
  });
}

/** The shortest cycle through each player that is on one, without repeats. `beats[i][j]` says that i beats j. */
export function findCycles(beats: boolean[][]): number[][] {
  const cycles = new Map<string, number[]>();
  for (const start of beats.keys()) {
    const paths = new Map([[start, [start]]]);
    for (const [last, path] of paths) {
      if (beats[last][start]) {
        const key = path.toSorted().join();
        cycles.set(key, cycles.get(key) ?? path);
        break;
      }
      for (const next of beats.keys())
        if (beats[last][next] && !paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return [...cycles.values()];
}
