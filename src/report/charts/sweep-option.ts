// One metric in each variant: along the option, if only one varies, and else from the largest down.
import type { TopLevelSpec } from 'vega-lite';
import { variedOptions } from '../../experiments/sweep/effects.js';
import type { Metric } from '../../formats/constants.js';
import type { SweepResult } from '../../formats/results.js';
import { count } from '../figures.js';
import { comparedIn } from '../kinds/sweep-variants.js';
import { definitionOf, isAboutFairness, METRICS, measuredText, metricTitle } from '../metrics.js';
import { type Chart, guide, quantity, type Span, spanOf, WIDTH } from './chart.js';
import { intervalSpec } from './intervals.js';
import { wrapped } from './text.js';

/** More numbers than this make a curve, and more choices are left to the table. */
const MOST_LISTED_NUMBERS = 4;
const MOST_CHOICES = 40;
const MOST_DOTS = 24;

/** `guides` are levels of the metric. */
function curveSpec(
  points: (Span & { x: number })[],
  option: string,
  title: string,
  guides: number[],
): TopLevelSpec {
  const numbers = points.map(({ x }) => x);
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const isFew = numbers.length <= 12;
  const type = isFew && least > 0 && most >= 16 * least ? 'log' : 'linear';
  const x = {
    ...quantity('x', wrapped(type === 'log' ? `${option} (log scale)` : option, WIDTH)),
    scale: { type, zero: false, nice: false, padding: 16 },
    axis: {
      grid: false,
      labelExpr: "format(datum.value, ',~r')",
      labelOverlap: 'greedy',
      ...(isFew && { values: numbers }),
    },
  } as const;
  return {
    width: WIDTH,
    data: { values: points },
    layer: [
      ...guides.map((at) => guide('y', at)),
      { mark: { type: 'area', opacity: 0.2 }, encoding: { x, y: quantity('low'), y2: { field: 'high' } } },
      {
        mark: { type: 'line', point: points.length <= MOST_DOTS },
        encoding: { x, y: quantity('value', title) },
      },
    ],
  };
}

export function optionChart(result: SweepResult, metric: Metric): Chart {
  const { title, scale } = METRICS[metric];
  const [option, other] = variedOptions(result);
  const rows = comparedIn(result).flatMap(({ name, values, readings: [own] }) =>
    own?.[metric] ? { name, x: values[option], reading: own[metric] } : [],
  );
  if (other !== undefined) rows.sort((a, b) => b.reading.value - a.reading.value);
  const base = result.base[metric];
  const guides = isAboutFairness(metric) ? [0] : base ? [scale * base.value] : [];
  const line = isAboutFairness(metric)
    ? ' The dashed line is fair.'
    : base
      ? ' The dashed line is the base rules.'
      : '';
  if (
    other === undefined &&
    rows.length > MOST_LISTED_NUMBERS &&
    rows.every(({ x }) => typeof x === 'number')
  ) {
    const points = rows.map(({ x, reading }) => ({ x: Number(x), ...spanOf(reading, scale) }));
    const caption = `${definitionOf(result, metric)} The band is the 95% interval.${line}`;
    return { title, caption, spec: curveSpec(points, option, metricTitle(metric), guides) };
  }
  const cut =
    rows.length > MOST_CHOICES ? ` Only the first ${MOST_CHOICES} of ${count(rows.length)} are drawn.` : '';
  const listed = rows.slice(0, MOST_CHOICES).map(({ name, reading }) => ({
    label: name,
    figure: measuredText(metric, reading),
    spans: [spanOf(reading, scale)],
  }));
  const caption = `${definitionOf(result, metric)} Bars are 95% intervals.${line}${cut}`;
  return { title, caption, spec: intervalSpec(listed, metricTitle(metric), { guides }) };
}
