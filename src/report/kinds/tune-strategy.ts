import type { TopLevelSpec } from 'vega-lite';
import type { TuneStrategyResult } from '../../formats/results.js';
import { commandLine, shellWords } from '../../sim/command-line.js';
import { lineupFlags, ruleFlags } from '../../sim/flags.js';
import { type Chart, FULL_WIDTH, pixels, quantity, stacked, textLayer } from '../charts/chart.js';
import { curveSpec } from '../charts/curve.js';
import { intervalSpec, rateRow } from '../charts/intervals.js';
import { LINE_HEIGHT, wrapped } from '../charts/text.js';
import { type Presenter, rulesText, type Step } from '../document.js';
import { estimate, listed, plural, rate, signed, speedNote } from '../figures.js';
import { intervalColumns, type Row } from '../rows.js';

const STAGES = ['tuned', 'start'] as const;

const changesIn = ({ start, tuned }: TuneStrategyResult): string[] =>
  Object.entries(tuned.options).flatMap(([name, value]) =>
    value === start.options[name] ? [] : `${name} from ${start.options[name]} to ${value}`,
  );

function verdictOf(result: TuneStrategyResult): string {
  const { confirmation, tuned } = result;
  const paste = shellWords(['--a', tuned.spec]);
  if (!confirmation) return `Cut short, so these options are unconfirmed: ${paste}`;
  if (changesIn(result).length === 0)
    return `No option should change: the search ended where it began, at ${paste}`;
  const { value, interval } = confirmation.gain;
  const [low, high] = interval;
  const gain = `On fresh deals, they change the win rate by ${estimate(100 * value, [100 * low, 100 * high], 1, signed)} points.`;
  if (high < 0) return `Keep the options that you started with: these did worse: ${paste}\n${gain}`;
  return `The tuned options are ${low > 0 ? 'better' : 'not clearly better than the start'}: ${paste}\n${gain}`;
}

function stepsOf(result: TuneStrategyResult): Step[] {
  const { confirmation, start, tuned, against } = result;
  if (!confirmation) return [];
  const isBetter = confirmation.gain.interval[0] > 0;
  const advice = isBetter
    ? `Change ${listed(changesIn(result))}.`
    : 'No option should change, as far as these games can tell.';
  const flags = [...lineupFlags([isBetter ? tuned : start, against[0]]), ...ruleFlags(result, 2)];
  return [
    {
      title: 'What next',
      text: `${advice} A review looks for what else would gain:`,
      code: [commandLine(['review', ...flags])],
    },
  ];
}

/** A row for each value that the option took. As a category, Vega would draw a line through each value's own points. */
function choiceSpec(course: { games: number; value: unknown }[]): TopLevelSpec {
  const choices = [...new Set(course.map(({ value }) => String(value)))];
  const [rows, height] = stacked(
    choices.map((choice) => ({ lines: wrapped(choice, FULL_WIDTH) })),
    ({ lines }) => LINE_HEIGHT * lines.length + 24,
  );
  const values = course.map(({ games, value }) => {
    const { top, lines } = rows[choices.indexOf(String(value))];
    return { games, y: top + LINE_HEIGHT * lines.length + 8 };
  });
  const x = { ...quantity('games', 'Games played'), axis: { tickCount: 4 } };
  const mark = { type: 'line', interpolate: 'step-after', point: true } as const;
  const encoding = { x, y: pixels('y'), order: { field: 'games', type: 'quantitative' } } as const;
  return {
    width: FULL_WIDTH,
    height,
    layer: [{ data: { values }, mark, encoding }, textLayer('choices', rows, 0)],
  };
}

function optionChart({ generations, start, vary }: TuneStrategyResult, name: string): Chart {
  const course = [{ games: 0, options: start.options }, ...generations].map(({ games, options }) => ({
    games,
    value: options[name],
  }));
  const points = course.map(({ games, value }) => ({ x: games, value: Number(value) }));
  return {
    title: `Option ${name}`,
    caption: `Its value at the start and after each generation, out of ${vary[name]}.`,
    spec:
      typeof start.options[name] === 'number'
        ? curveSpec(points, ['Games played', 'Value'])
        : choiceSpec(course),
  };
}

function chartsOf(result: TuneStrategyResult): Chart[] {
  const { generations, confirmation, vary } = result;
  if (generations.length === 0) return [];
  const points = generations.map(({ games, winRate }) => ({ x: games, value: 100 * winRate }));
  const search = [
    {
      title: 'The course of the search',
      caption:
        "The mean of each generation's candidates. They are trials around the options so far, and their figures are noisy.",
      spec: curveSpec(points, ['Games played', 'Games won (%)']),
    },
    ...Object.keys(vary).map((name) => optionChart(result, name)),
  ];
  if (!confirmation) return search;
  const { tuned, start } = confirmation;
  const rows = [rateRow('Tuned', tuned.value, tuned.interval), rateRow('Start', start.value, start.interval)];
  const caption = 'On fresh deals. Bars are 95% intervals.';
  return [{ title: 'Before and after', caption, spec: intervalSpec(rows, 'Games won (%)') }, ...search];
}

const optionColumns = ({ options }: { options: Row }): Row =>
  Object.fromEntries(Object.entries(options).map(([name, value]) => [`option.${name}`, value]));

export const tuneStrategy: Presenter<TuneStrategyResult> = {
  document(result) {
    const { confirmation, start, gamesPlayed } = result;
    const keys = Object.keys(result.vary);
    const rows = STAGES.map((stage) => [
      stage,
      ...keys.map((key) => String(result[stage].options[key])),
      ...(confirmation ? rate(confirmation[stage].value, confirmation[stage].interval) : ['', '']),
    ]);
    const head = ['Options', ...keys, 'Win rate', '95% interval'];
    return {
      title: `Tuning ${start.strategy} against ${result.against.map((opponent) => opponent.label).join(', ')}`,
      subtitle: `${plural(gamesPlayed, 'game')}; rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [{ title: 'On fresh deals', head, rows, textColumns: 1 }],
      notes: [speedNote(gamesPlayed, result.timing)],
      verdict: verdictOf(result),
      steps: stepsOf(result),
    };
  },
  charts: chartsOf,
  rows(result) {
    const { generations, confirmation, gamesPlayed } = result;
    const confirmed = STAGES.flatMap((stage) => {
      if (!confirmation) return [];
      const { value: winRate, interval } = confirmation[stage];
      return {
        stage,
        games: gamesPlayed,
        winRate,
        ...intervalColumns(interval),
        ...optionColumns(result[stage]),
      };
    });
    const searched = generations.map((one) => ({
      stage: 'search',
      games: one.games,
      winRate: one.winRate,
      ...optionColumns(one),
    }));
    return [...confirmed, ...searched];
  },
  flags: ({ start, against, vary, rules, preset, budget }) => [
    ...['tune', 'strategy', start.spec],
    ...against.flatMap((opponent) => ['--against', opponent.spec]),
    ...Object.entries(vary).flatMap(([name, range]) => ['--vary', `${name}=${range}`]),
    ...ruleFlags({ rules, preset }, 2),
    ...['--games', String(budget)],
  ],
};
