// What charts share. A user's text goes only into data and titles, never into a field's name or an expression.
import type { TopLevelSpec } from 'vega-lite';
import type { Measured } from '../../stats/jackknife.js';

export interface Chart {
  title: string;
  /** How to read it, and what it leaves out. */
  caption: string;
  spec: TopLevelSpec;
}

export type Layer = Extract<TopLevelSpec, { layer: unknown }>['layer'][number];

/** Okabe and Ito's palette, which survives colour blindness. */
export const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];
export const INK = '#222';
export const GREY = '#666';
/** Of the plot. With its axes, it fits a phone unscaled. */
export const WIDTH = 300;

export function shorten(text: string, most: number): string {
  const letters = [...text];
  // The end stays, because options that differ are often there.
  const tail = Math.floor(most / 3);
  return letters.length > most
    ? [...letters.slice(0, most - tail - 1), '…', ...letters.slice(-tail)].join('')
    : text;
}

export type Span = Record<'value' | 'low' | 'high', number>;

export const spanOf = ({ value, interval }: Measured, scale = 1): Span => ({
  value: scale * value,
  low: scale * interval[0],
  high: scale * interval[1],
});

export const quantity = (field: string, title?: string) =>
  ({ field, type: 'quantitative', title, scale: { zero: false } }) as const;

/** A dashed line across the plot, where the axis has this value. */
export const guide = (axis: 'x' | 'y', at: number): Layer => ({
  data: { values: [{ at }] },
  mark: { type: 'rule', color: GREY, strokeDash: [4, 3] },
  encoding: { [axis]: quantity('at') },
});

export interface IntervalRow extends Span {
  label: string;
  /** The value as text. */
  figure: string;
}

/** A dot and its interval for each row. Labels stand above them, where long ones have room. */
export function intervalSpec(rows: IntervalRow[], axisTitle: string, guides: number[]): TopLevelSpec {
  const y = { field: 'at', type: 'ordinal', axis: null } as const;
  // Drawn twice: the white outline keeps lines from running through the letters.
  const text = (field: string, align: 'left' | 'right', x: number): Layer[] =>
    [{ stroke: 'white', strokeWidth: 5, strokeJoin: 'round' as const }, {}].map((outline) => ({
      mark: { type: 'text', align, dy: -10, fontSize: 13, ...outline },
      encoding: { y, x: { value: x }, text: { field } },
    }));
  const width = WIDTH + 40;
  return {
    width,
    height: { step: 42 },
    data: { values: rows.map((row, at) => ({ ...row, at, label: shorten(row.label, 48) })) },
    layer: [
      ...guides.map((at) => guide('x', at)),
      {
        mark: { type: 'rule', strokeWidth: 2.5, yOffset: 7, color: COLOURS[0] },
        encoding: {
          y,
          x: { ...quantity('low', axisTitle), scale: { zero: false, padding: 8 } },
          x2: { field: 'high' },
        },
      },
      { mark: { type: 'circle', size: 70, opacity: 1, yOffset: 7 }, encoding: { y, x: quantity('value') } },
      ...text('label', 'left', 0),
      ...text('figure', 'right', width),
    ],
  };
}
