import { spanOf } from '../src/report/charts/chart.js';
import { intervalSpec } from '../src/report/charts/intervals.js';
import type { Measured } from '../src/stats/jackknife.js';

export interface Dot extends Measured {
  label: string;
  series: string;
}

/** A README has more room than a phone's report. */
export const STUDY_WIDTH = 520;

/** Under each label, in the order given, a dot and its interval for every series. */
export function dotChart(title: string, axis: string, dots: Dot[]): object {
  const [labels, series] = (['label', 'series'] as const).map((field) => [
    ...new Set(dots.map((dot) => dot[field])),
  ]);
  const rows = labels.map((label) => ({
    label,
    spans: series.map(
      (name) => dots.filter((dot) => dot.label === label && dot.series === name).map((dot) => spanOf(dot))[0],
    ),
  }));
  return { title, ...intervalSpec(rows, axis, { guides: [0], series, width: STUDY_WIDTH }) };
}
