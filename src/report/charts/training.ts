import type { TrainingResult } from '../../formats/results.js';
import { type Chart, quantity, spanOf, WIDTH } from './chart.js';

export function trainingCharts({ curve, yardsticks }: TrainingResult): Chart[] {
  if (curve.length === 0) return [];
  const x = { ...quantity('games', 'Games learnt from'), axis: { tickCount: 4 } };
  return yardsticks.map(({ label }, at) => ({
    title: `Learning curve against ${label}`,
    caption: 'On deals that were not learnt from. The band is the 95% interval.',
    spec: {
      width: WIDTH,
      data: {
        values: curve.map(({ games, against: { [at]: score } }) => ({
          games,
          ...spanOf({ value: score.winRate, interval: score.interval }, 100),
        })),
      },
      layer: [
        { mark: { type: 'area', opacity: 0.25 }, encoding: { x, y: quantity('low'), y2: { field: 'high' } } },
        { mark: { type: 'line', point: true }, encoding: { x, y: quantity('value', 'Games won (%)') } },
      ],
    },
  }));
}
