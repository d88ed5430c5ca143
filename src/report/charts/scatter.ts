import type { TopLevelSpec } from 'vega-lite';
import type { Metric } from '../../formats/constants.js';
import type { Readings } from '../../formats/results.js';
import { isAboutFairness, METRICS, metricTitle } from '../metrics.js';
import { guide, type Layer, quantity, spanOf, WIDTH } from './chart.js';
import { LOOKS, type Look, withKey } from './key.js';
import { LABEL_SIZE } from './text.js';

export interface Dots extends Look {
  name: string;
  variants: Readings[];
}

export interface Scatter {
  along: Metric;
  up: Metric;
  /** Small dots. */
  crowds: Dots[];
  /** Large outlines with their intervals. They differ in shape and size, so that several can stand on one spot. */
  marked: Dots[];
  limits?: Partial<Record<'x' | 'y', number[]>>;
}

/** Variants by two metrics. */
export function scatterSpec({ along, up, crowds, marked, limits = {} }: Scatter): TopLevelSpec {
  const pointsOf = ({ variants, colour, shape }: Dots, order: number): object[] =>
    variants.flatMap(({ [along]: across, [up]: high }) => {
      if (!across || !high) return [];
      const { value: x, low: left, high: right } = spanOf(across, METRICS[along].scale);
      return { x, left, right, ...spanOf(high, METRICS[up].scale), colour, shape, size: 110 + 55 * order };
    });
  const x = { ...quantity('x', metricTitle(along)), scale: { zero: false, nice: false, padding: 18 } };
  const y = { ...quantity('value', metricTitle(up)), scale: { zero: false, nice: false, padding: 26 } };
  const crowd = crowds.flatMap(pointsOf);
  const data = { values: marked.flatMap(pointsOf) };
  const { color } = LOOKS;
  const fairLines = (['x', 'y'] as const).filter((axis) => isAboutFairness(axis === 'x' ? along : up));
  const layer: Layer[] = [
    {
      data: { values: crowd },
      mark: {
        type: 'point',
        filled: true,
        ...(crowd.length > 300 ? { size: 10, opacity: 0.35 } : { size: 36, opacity: 0.6 }),
      },
      encoding: { x, y, ...LOOKS },
    },
    ...(['x', 'y'] as const).flatMap((axis) => limits[axis]?.map((at) => guide(axis, at)) ?? []),
    ...fairLines.map((axis) => guide(axis, 0, [])),
    { data, mark: 'rule', encoding: { x: quantity('left'), x2: { field: 'right' }, y, color } },
    { data, mark: 'rule', encoding: { x, y: quantity('low'), y2: { field: 'high' }, color } },
    {
      data,
      mark: { type: 'point', filled: false, strokeWidth: 2, opacity: 1 },
      encoding: { x, y, ...LOOKS, size: { field: 'size', type: 'quantitative', scale: null, legend: null } },
    },
    // In the padding at the edge of the plot, where no dot is.
    ...fairLines.slice(0, 1).map(
      (axis): Layer => ({
        name: 'outlined_fair',
        data: { values: [{ at: 0, text: 'fair' }] },
        mark: { type: 'text', fontSize: LABEL_SIZE, fontStyle: 'italic' },
        encoding: {
          x: { value: WIDTH - 14 },
          y: { value: 7 },
          [axis]: quantity('at'),
          text: { field: 'text' },
        },
      }),
    ),
  ];
  return withKey({ width: WIDTH, height: 250, layer }, [
    ...marked.map((dots) => ({ ...dots, isHollow: true })),
    ...crowds,
  ]);
}
