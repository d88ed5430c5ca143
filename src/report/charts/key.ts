import type { TopLevelSpec } from 'vega-lite';
import { asGiven, COLOURS, type Layer, pixels, SHAPES, stacked, textLayer } from './chart.js';
import { LINE_HEIGHT, wrapped } from './text.js';

const INDENT = 18;

export interface Look {
  colour: string;
  shape: string;
  isHollow?: boolean;
}

export const lookOf = (series: number): Look => ({
  colour: COLOURS[series % COLOURS.length],
  shape: SHAPES[series % SHAPES.length],
});

/** For data that has the fields of a `Look`. */
export const LOOKS = { color: asGiven('colour'), shape: asGiven('shape') };

/** Names the marks above their plot. Unlike a legend it wraps, and unlike labels in the plot its lines never meet. */
export function withKey(
  plot: { width: number; height: number; layer: Layer[] },
  entries: (Look & { name: string })[],
): TopLevelSpec {
  if (entries.length === 0) return plot;
  const [rows, height] = stacked(
    entries.map(({ name, colour, shape, isHollow = false }) => ({
      colour,
      shape,
      isHollow,
      lines: wrapped(name, plot.width - INDENT),
    })),
    ({ lines }) => LINE_HEIGHT * lines.length + 3,
  );
  const marks = [false, true].map(
    (isHollow): Layer => ({
      data: { values: rows.flatMap((row) => (row.isHollow === isHollow ? { ...row, y: row.top + 8 } : [])) },
      mark: { type: 'point', filled: !isHollow, size: 70, opacity: 1 },
      encoding: { x: { value: 6 }, y: pixels('y'), ...LOOKS },
    }),
  );
  return {
    spacing: 8,
    vconcat: [{ width: plot.width, height, layer: [...marks, textLayer('key', rows, INDENT)] }, plot],
  };
}
