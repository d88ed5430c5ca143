import type { TopLevelSpec } from 'vega-lite';
import type { Interval } from '../../stats/intervals.js';
import { rate } from '../figures.js';
import { light } from '../theme.js';
import { FULL_WIDTH, guide, pixels, quantity, type Span, spanOf, stacked, textLayer } from './chart.js';
import { LOOKS, lookOf, withKey } from './key.js';
import { LINE_HEIGHT, widthOf, wrapped } from './text.js';

const DOT_HEIGHT = 10;
const GAP = 13;

export interface IntervalRow {
  label: string;
  /** The value as text. */
  figure?: string;
  /** One for each series. */
  spans: (Span | undefined)[];
}

export const rateRow = (label: string, value: number, interval: Interval): IntervalRow => ({
  label,
  figure: rate(value, interval)[0],
  spans: [spanOf({ value, interval }, 100)],
});

export interface IntervalOptions {
  guides?: number[];
  /** The names of the series, if there are several. */
  series?: string[];
  width?: number;
}

/** A dot and its interval for each row and series. Labels stand above them, where long ones have room. */
export function intervalSpec(
  rows: IntervalRow[],
  axisTitle: string,
  { guides = [], series = [], width = FULL_WIDTH }: IntervalOptions = {},
): TopLevelSpec {
  const [placed, height] = stacked(
    rows.map((row) => ({ ...row, lines: wrapped(row.label, width - widthOf(row.figure ?? '') - GAP) })),
    ({ lines, spans }) => LINE_HEIGHT * lines.length + DOT_HEIGHT * spans.length + GAP,
  );
  const values = placed.flatMap(({ top, lines, spans }) =>
    spans.flatMap((span, at) =>
      span ? { ...span, ...lookOf(at), y: top + LINE_HEIGHT * lines.length + DOT_HEIGHT * (at + 0.6) } : [],
    ),
  );
  const figures = placed.flatMap(({ figure, top }) => (figure ? { lines: [figure], top } : []));
  const y = pixels('y');
  return withKey(
    {
      width,
      height,
      layer: [
        {
          data: { values: placed.slice(1).map(({ top }) => ({ y: top - 4 })) },
          mark: { type: 'rule', color: light('grid') },
          encoding: { y },
        },
        {
          data: { values },
          mark: { type: 'rule', strokeWidth: 2.5 },
          encoding: {
            y,
            x: {
              ...quantity('low', wrapped(axisTitle, width)),
              scale: { zero: false, nice: false, padding: 14 },
              axis: { tickCount: 4 },
            },
            x2: { field: 'high' },
            color: LOOKS.color,
          },
        },
        ...guides.map((at) => guide('x', at)),
        {
          data: { values },
          mark: { type: 'point', filled: true, size: 70, opacity: 1 },
          encoding: { y, x: quantity('value'), ...LOOKS },
        },
        textLayer('labels', placed, 0),
        textLayer('figures', figures, width, 'right'),
      ],
    },
    series.map((name, at) => ({ name, ...lookOf(at) })),
  );
}
