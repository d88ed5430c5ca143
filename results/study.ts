import type { DataTable } from '../src/report/document.js';
import { estimate, signed } from '../src/report/figures.js';
import type { Measured } from '../src/stats/jackknife.js';

export interface Page {
  /** Markdown, as are the findings. */
  method: string;
  /** Each is worded from the figures, so that a new run cannot make it false. */
  findings: string[];
  /** A vega-lite specification. */
  chart: object;
  tables: DataTable[];
}

/** The default export of each `study.ts`. Its folder's name is the study's, and its seed. */
export interface Study<Result> {
  title: string;
  /** By the name of its data file, what follows `prsi-sim` in each command. */
  runs: Record<string, string>;
  page(results: Record<string, Result>): Page;
}

/** A value that a study's own commands must have produced. */
export function present<T>(value: T | undefined | null): T {
  if (value === undefined || value === null) throw new Error('The data lack a figure that the page needs.');
  return value;
}

export const scaled = ({ value, interval: [low, high] }: Measured, factor: number, offset = 0): Measured => ({
  value: offset + factor * value,
  interval: [offset + factor * low, offset + factor * high],
});

export const figure = ({ value, interval }: Measured, decimals = 1): string =>
  estimate(value, interval, decimals);
export const change = ({ value, interval }: Measured, decimals = 1): string =>
  estimate(value, interval, decimals, signed);

/** The word that the whole interval supports. */
export const wordFor = (
  { interval: [low, high] }: Measured,
  up: string,
  down: string,
  unclear: string,
): string => (low > 0 ? up : high < 0 ? down : unclear);
