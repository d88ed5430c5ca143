import type { Metric } from '../../formats/constants.js';
import type { SweepResult } from '../../formats/results.js';
import { count } from '../figures.js';
import { disagreementsIn } from '../kinds/sweep-levels.js';
import { type Compared, comparedIn, levelsIn } from '../kinds/sweep-variants.js';
import { changeUnit, definitionOf, METRICS } from '../metrics.js';
import { type Chart, spanOf } from './chart.js';
import { intervalSpec } from './intervals.js';

const MOST_VARIANTS = 12;

/** Under each variant's name, every pair's change from the base rules. */
export function levelChart(result: SweepResult, metric: Metric): Chart {
  const { title, scale } = METRICS[metric];
  const all = comparedIn(result);
  const disputed = new Set(
    disagreementsIn(result).flatMap((one) => (one.metric === metric ? [one.values] : [])),
  );
  const isDisputed = ({ values }: Compared): number => Number(disputed.has(values));
  const shown =
    all.length > MOST_VARIANTS
      ? all.toSorted((a, b) => isDisputed(b) - isDisputed(a)).slice(0, MOST_VARIANTS)
      : all;
  const rows = shown.map((variant) => ({
    label: `${variant.name}${isDisputed(variant) ? ' ≠' : ''}`,
    spans: variant.readings.map((own) => own?.[metric]?.difference && spanOf(own[metric].difference, scale)),
  }));
  const cut =
    shown.length < all.length
      ? ` Only ${shown.length} of the ${count(all.length)} variants are drawn, those with ≠ first.`
      : '';
  const series = levelsIn(result).map(({ name }) => name);
  return {
    title: `${title}, for each pair`,
    caption: `${definitionOf(result, metric)} Bars are 95% intervals, and ≠ marks where the pairs disagree beyond chance.${cut}`,
    spec: intervalSpec(rows, `Change from the base rules (${changeUnit(metric)})`, { guides: [0], series }),
  };
}
