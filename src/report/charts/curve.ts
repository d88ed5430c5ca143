import type { TopLevelSpec } from 'vega-lite';
import { guide, type Layer, quantity, type Span, WIDTH } from './chart.js';
import { wrapped } from './text.js';

const MOST_DOTS = 24;
/** So few numbers are each named on the axis. */
const MOST_NAMED = 12;

/** Numbers that grow by factors get a log scale. */
function axisFor(numbers: number[], title: string) {
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const isFew = numbers.length <= MOST_NAMED;
  const type = isFew && least > 0 && most >= 16 * least ? 'log' : 'linear';
  const ticks = isFew ? { values: numbers } : { tickCount: 4 };
  return {
    ...quantity('x', wrapped(type === 'log' ? `${title} (log scale)` : title, WIDTH)),
    scale: { type, zero: false, nice: false, padding: 16 },
    axis: { grid: false, labelExpr: "format(datum.value, ',~r')", labelOverlap: 'greedy', ...ticks },
  } as const;
}

/** A line through the points, in the band of their intervals if they have any. `guides` are heights. */
export function curveSpec(
  points: (Partial<Span> & { x: number })[],
  [along, up]: [string, string],
  guides: number[] = [],
): TopLevelSpec {
  const x = axisFor(
    points.map((point) => point.x),
    along,
  );
  const band: Layer = {
    mark: { type: 'area', opacity: 0.2 },
    encoding: { x, y: quantity('low'), y2: { field: 'high' } },
  };
  return {
    width: WIDTH,
    data: { values: points },
    layer: [
      ...guides.map((at) => guide('y', at)),
      ...('low' in points[0] ? [band] : []),
      {
        mark: { type: 'line', point: points.length <= MOST_DOTS },
        encoding: { x, y: quantity('value', up) },
      },
    ],
  };
}
