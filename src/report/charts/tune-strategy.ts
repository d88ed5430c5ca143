import type { TuneStrategyResult } from '../../formats/results.js';
import { type Chart, intervalSpec, quantity, shorten, WIDTH } from './chart.js';
import { rateRow } from './match.js';

const x = { ...quantity('games', 'Games played'), axis: { tickCount: 4 } };

function courseChart({ generations }: TuneStrategyResult): Chart {
  return {
    title: 'The course of the search',
    caption:
      "The mean of each generation's candidates. They are trials around the options so far, and their figures are noisy.",
    spec: {
      width: WIDTH,
      data: { values: generations.map(({ games, winRate }) => ({ games, value: 100 * winRate })) },
      mark: { type: 'line', point: true },
      encoding: { x, y: quantity('value', 'Games won (%)') },
    },
  };
}

function optionChart({ generations, start, vary }: TuneStrategyResult, name: string): Chart {
  const isNumeric = typeof start.options[name] === 'number';
  const values = [{ games: 0, options: start.options }, ...generations].map(({ games, options }) => ({
    games,
    value: isNumeric ? options[name] : shorten(String(options[name]), 14),
  }));
  const title = shorten(name, 20);
  return {
    title: `Option ${name}`,
    caption: `Its value after each generation, out of ${vary[name]}.`,
    spec: {
      width: WIDTH,
      height: 130,
      data: { values },
      mark: { type: 'line', interpolate: 'step-after' },
      encoding: { x, y: isNumeric ? quantity('value', title) : { field: 'value', type: 'ordinal', title } },
    },
  };
}

function confirmationCharts({ confirmation }: TuneStrategyResult): Chart[] {
  if (!confirmation) return [];
  const { tuned, start } = confirmation;
  const rows = [rateRow('Tuned', tuned.value, tuned.interval), rateRow('Start', start.value, start.interval)];
  return [
    {
      title: 'On fresh deals',
      caption: 'Bars are 95% intervals.',
      spec: intervalSpec(rows, 'Games won (%)', []),
    },
  ];
}

export function tuneStrategyCharts(result: TuneStrategyResult): Chart[] {
  if (result.generations.length === 0) return [];
  return [
    courseChart(result),
    ...confirmationCharts(result),
    ...Object.keys(result.vary).map((name) => optionChart(result, name)),
  ];
}
