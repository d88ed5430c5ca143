// Whether a finding survives chance, given how many it was picked from.
import { around, type Measured, marginOf, widthFor } from './jackknife.js';

/** How many times its own margin a figure must clear, if it is one of that many. A lone one keeps its 95% interval. */
export const widthAmong = (tests: number, groups: number): number =>
  tests > 1 ? widthFor(tests, groups) : 1;

/** 1 if the figure is clearly above `level`, −1 if it is clearly below, and else 0. */
export function sideOf({ value, interval: [low, high] }: Measured, width: number, level = 0): number {
  if (value - width * (value - low) > level) return 1;
  return value + width * (high - value) < level ? -1 : 0;
}

/** For two figures whose paired difference is not known. Luck that they share only makes the margin too wide. */
export const differenceOf = (a: Measured, b: Measured): Measured =>
  around(a.value - b.value, Math.hypot(marginOf(a), marginOf(b)));
