import type { TopLevelSpec } from 'vega-lite';
import type { TuneStrategyResult } from '../../formats/results.js';
import { type Chart, FULL_WIDTH, pixels, quantity, stacked, textLayer, WIDTH } from './chart.js';
import { intervalSpec } from './intervals.js';
import { rateRow } from './match.js';
import { LINE_HEIGHT, wrapped } from './text.js';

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

type Course = { games: number; value: unknown }[];

const STEPS = { type: 'line', interpolate: 'step-after' } as const;

/** A row for each value that the option took. As a category, Vega would draw a line through each value's own points. */
function choiceSpec(course: Course): TopLevelSpec {
  const choices = [...new Set(course.map(({ value }) => String(value)))];
  const [rows, height] = stacked(
    choices.map((choice) => ({ lines: wrapped(choice, FULL_WIDTH) })),
    ({ lines }) => LINE_HEIGHT * lines.length + 24,
  );
  const values = course.map(({ games, value }) => {
    const { top, lines } = rows[choices.indexOf(String(value))];
    return { games, y: top + LINE_HEIGHT * lines.length + 8 };
  });
  const encoding = { x, y: pixels('y'), order: { field: 'games', type: 'quantitative' } } as const;
  return {
    width: FULL_WIDTH,
    height,
    layer: [{ data: { values }, mark: { ...STEPS, point: true }, encoding }, textLayer('choices', rows, 0)],
  };
}

function optionChart({ generations, start, vary }: TuneStrategyResult, name: string): Chart {
  const values = [{ games: 0, options: start.options }, ...generations].map(({ games, options }) => ({
    games,
    value: options[name],
  }));
  return {
    title: `Option ${name}`,
    caption: `Its value at the start and after each generation, out of ${vary[name]}.`,
    spec:
      typeof start.options[name] === 'number'
        ? {
            width: WIDTH,
            height: 130,
            data: { values },
            mark: STEPS,
            encoding: { x, y: quantity('value', 'Value') },
          }
        : choiceSpec(values),
  };
}

function confirmationCharts({ confirmation }: TuneStrategyResult): Chart[] {
  if (!confirmation) return [];
  const { tuned, start } = confirmation;
  const rows = [rateRow('Tuned', tuned.value, tuned.interval), rateRow('Start', start.value, start.interval)];
  return [
    {
      title: 'Before and after',
      caption: 'On fresh deals. Bars are 95% intervals.',
      spec: intervalSpec(rows, 'Games won (%)'),
    },
  ];
}

export function tuneStrategyCharts(result: TuneStrategyResult): Chart[] {
  if (result.generations.length === 0) return [];
  return [
    ...confirmationCharts(result),
    courseChart(result),
    ...Object.keys(result.vary).map((name) => optionChart(result, name)),
  ];
}
