import type { Metric } from '../../formats/constants.js';
import type { SweepResult } from '../../formats/results.js';
import { count } from '../figures.js';
import { comparedIn, disagreementsIn, levelsIn } from '../kinds/sweep-levels.js';
import { METRICS, valuesText } from '../metrics.js';
import { type Chart, guide, quantity, shorten, spanOf, WIDTH } from './chart.js';

const MOST_VARIANTS = 30;
/** In pixels. */
const LABEL_HEIGHT = 22;
const DOT_HEIGHT = 9;

/** Under each variant's name, every pair's change from the base rules. */
function levelChart(result: SweepResult, metric: Metric): Chart {
  const { title, unit, scale } = METRICS[metric];
  const names = levelsIn(result).map(({ name }, at) => `${at + 1}. ${shorten(name, 40)}`);
  const all = comparedIn(result);
  const disputed = new Set(
    disagreementsIn(result).flatMap((one) => (one.metric === metric ? valuesText(one.values) : [])),
  );
  const isDisputed = ({ values }: (typeof all)[number]): number => Number(disputed.has(valuesText(values)));
  const shown =
    all.length > MOST_VARIANTS
      ? all.toSorted((a, b) => isDisputed(b) - isDisputed(a)).slice(0, MOST_VARIANTS)
      : all;
  const step = LABEL_HEIGHT + DOT_HEIGHT * names.length;
  const dots = shown.flatMap(({ readings }, at) =>
    readings.flatMap((own, level) => {
      const difference = own?.[metric]?.difference;
      const shift = LABEL_HEIGHT + DOT_HEIGHT * level - step / 2;
      return difference ? { at, pair: names[level], shift, ...spanOf(difference, scale) } : [];
    }),
  );
  const labels = shown.map((row, at) => ({
    at,
    label: `${shorten(valuesText(row.values), 48)}${isDisputed(row) ? ' ≠' : ''}`,
  }));
  const y = { field: 'at', type: 'ordinal', axis: null } as const;
  const pair = {
    field: 'pair',
    type: 'nominal',
    title: null,
    scale: { domain: names },
    legend: { columns: 1, labelLimit: WIDTH },
  } as const;
  const yOffset = { expr: 'datum.shift' };
  const cut =
    shown.length < all.length
      ? ` Only ${shown.length} of the ${count(all.length)} variants are drawn, those with ≠ first.`
      : '';
  return {
    title: `${title}, for each pair`,
    caption: `The change from the base rules, with 95% intervals. ≠ marks where the pairs disagree beyond them.${cut}`,
    spec: {
      width: WIDTH + 40,
      height: { step },
      layer: [
        guide('x', 0),
        {
          data: { values: dots },
          mark: { type: 'rule', strokeWidth: 2, yOffset },
          encoding: { y, x: quantity('low', `Change (${unit})`), x2: { field: 'high' }, color: pair },
        },
        {
          data: { values: dots },
          mark: { type: 'point', filled: true, size: 50, opacity: 1, yOffset },
          encoding: { y, x: quantity('value'), color: pair, shape: pair },
        },
        {
          data: { values: labels },
          mark: { type: 'text', align: 'left', fontSize: 13, dy: 10 - step / 2 },
          encoding: { y, x: { value: 0 }, text: { field: 'label' } },
        },
      ],
    },
  };
}

export function levelCharts(result: SweepResult): Chart[] {
  if (comparedIn(result).length === 0) return [];
  return result.metrics
    .toSorted((a, b) => Number(b === 'skillGap') - Number(a === 'skillGap'))
    .map((metric) => levelChart(result, metric));
}
