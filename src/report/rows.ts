import type { Interval } from '../stats/intervals.js';

/** One line of a tidy CSV. */
export type Row = Record<string, string | number | boolean | null | undefined>;

export const intervalColumns = (interval?: Interval): Row => ({ low: interval?.[0], high: interval?.[1] });

/** For example `gain`, `gainLow` and `gainHigh`. */
export const columnsNamed = (name: string, figure?: { value: number; interval?: Interval }): Row => ({
  [name]: figure?.value,
  [`${name}Low`]: figure?.interval?.[0],
  [`${name}High`]: figure?.interval?.[1],
});
