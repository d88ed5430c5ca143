// Intervals for any statistic of a run: split its deals into groups, and see how the statistic moves
// when each group is left out. Runs that share their deals share their groups, so comparisons are paired.
import { type Interval, Z } from './intervals.js';

export const GROUPS = 20;

export interface Measured {
  value: number;
  interval: Interval;
}

/** The 97.5th percentile of Student's t, for 1 to `GROUPS` − 1 degrees of freedom. */
const T = [
  12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179, 2.16, 2.145, 2.131,
  2.12, 2.11, 2.101, 2.093,
];

/** Half of a 95% interval, from the statistic's value without each group in turn. 0 if there is only one. */
export function jackknifeMargin(leftOut: readonly number[]): number {
  const groups = leftOut.length;
  if (groups < 2) return 0;
  const mean = leftOut.reduce((sum, value) => sum + value) / groups;
  const squares = leftOut.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return T[groups - 2] * Math.sqrt((squares * (groups - 1)) / groups);
}

/** The longer side of its interval. */
export const marginOf = ({ value, interval }: Measured): number =>
  Math.max(value - interval[0], interval[1] - value);

/** In place of the groups, for an interval that comes from every deal and not from a jackknife. */
export const UNGROUPED = Infinity;

/** How much wider a margin must be for chance to pass none of that many tests, 19 times in 20. It errs on the wide side. */
export function widthFor(tests: number, groups: number): number {
  if (groups === UNGROUPED) return Math.sqrt(2 * Math.log(tests / 0.05)) / Z;
  const freedom = groups - 1;
  return Math.sqrt(freedom * ((tests / 0.05) ** (2 / freedom) - 1)) / T[freedom - 1];
}

export function around(
  value: number,
  margin: number,
  [least, most]: Interval = [-Infinity, Infinity],
): Measured {
  return { value, interval: [Math.max(least, value - margin), Math.min(most, value + margin)] };
}
