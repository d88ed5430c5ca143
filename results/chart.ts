import type { Measured } from '../src/stats/jackknife.js';

export interface Dot extends Measured {
  label: string;
  panel: string;
}

const BLUE = '#0072b2';

export const datumOf = <T extends Measured>({ interval: [low, high], ...rest }: T): object => ({
  ...rest,
  low,
  high,
});

/** Panels side by side, each with a dot and its interval for every label, in the order given. */
export function dotPanels(
  title: string,
  axis: string,
  dots: Dot[],
  scale: 'shared' | 'independent' = 'shared',
): object {
  const order = (field: 'label' | 'panel'): string[] => [...new Set(dots.map((dot) => dot[field]))];
  const y = { field: 'label', type: 'nominal', sort: order('label'), title: null, axis: { grid: true } };
  const x = (field: string): object => ({ field, type: 'quantitative', title: axis, axis: { tickCount: 4 } });
  return {
    title,
    data: { values: dots.map(datumOf) },
    facet: { column: { field: 'panel', sort: order('panel'), title: null, header: { labelFontSize: 13 } } },
    spec: {
      width: Math.round(560 / order('panel').length),
      height: { step: 22 },
      layer: [
        { mark: { type: 'rule', color: '#999' }, encoding: { x: { datum: 0, type: 'quantitative' } } },
        { mark: { type: 'rule', color: BLUE }, encoding: { y, x: x('low'), x2: { field: 'high' } } },
        { mark: { type: 'circle', color: BLUE, opacity: 1, size: 45 }, encoding: { y, x: x('value') } },
      ],
    },
    resolve: { scale: { x: scale } },
  };
}
