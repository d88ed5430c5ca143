// What charts share. A user's text goes only into data and titles, never into a field's name or an expression.
import type { TopLevelSpec } from 'vega-lite';
import type { Measured } from '../../stats/jackknife.js';
import { light } from '../theme.js';
import { LABEL_SIZE, LINE_HEIGHT } from './text.js';

export interface Chart {
  title: string;
  /** How to read it, and what it leaves out. */
  caption: string;
  spec: TopLevelSpec;
}

export type Layer = Extract<TopLevelSpec, { layer: unknown }>['layer'][number];

/** Each comes with a shape of its own, so that nobody needs to tell the colours apart. */
export const COLOURS = (['accent', 'loss', 'blue', 'purple', 'ochre', 'ink'] as const).map(light);
export const SHAPES = ['circle', 'square', 'triangle-up', 'diamond', 'triangle-down', 'cross'];
export const GREY = light('faint');
/** Of a plot with a vertical axis, and of one without. Either fits a phone almost unscaled. */
export const WIDTH = 290;
export const FULL_WIDTH = 324;

export type Span = Record<'value' | 'low' | 'high', number>;

export const spanOf = ({ value, interval }: Measured, scale = 1): Span => ({
  value: scale * value,
  low: scale * interval[0],
  high: scale * interval[1],
});

export const quantity = (field: string, title?: string | string[]) =>
  ({ field, type: 'quantitative', title, scale: { zero: false } }) as const;

/** For a field that holds pixels, colours or shapes themselves. */
export const pixels = (field: string) => ({ field, type: 'quantitative', scale: null, axis: null }) as const;
export const asGiven = (field: string) => ({ field, type: 'nominal', scale: null, legend: null }) as const;

/** A line across the plot, where the axis has this value. */
export const guide = (axis: 'x' | 'y', at: number, strokeDash = [4, 3]): Layer => ({
  data: { values: [{ at }] },
  mark: { type: 'rule', color: GREY, strokeDash },
  encoding: { [axis]: quantity('at') },
});

/** Lines of text, each block of them from its `top` down. `name` must differ between the layers of a chart. */
export function textLayer(
  name: string,
  blocks: { lines: string[]; top: number }[],
  x: number,
  align: 'left' | 'right' = 'left',
): Layer {
  return {
    name: `outlined_${name}`,
    data: { values: blocks.map(({ lines, top }) => ({ text: lines.join('\n'), y: top + LABEL_SIZE })) },
    mark: {
      type: 'text',
      align,
      baseline: 'alphabetic',
      fontSize: LABEL_SIZE,
      lineHeight: LINE_HEIGHT,
      lineBreak: '\n',
    },
    encoding: { x: { value: x }, y: pixels('y'), text: { field: 'text' } },
  };
}

/** Gives each its `top`, one below the other, and the height of all. */
export function stacked<T>(items: T[], heightOf: (item: T) => number): [(T & { top: number })[], number] {
  let height = 0;
  const placed = items.map((item) => {
    const top = height;
    height += heightOf(item);
    return { ...item, top };
  });
  return [placed, height];
}
