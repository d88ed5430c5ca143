import { type Metric, USUAL_METRICS } from '../../formats/constants.js';
import type { Readings, SweepResult } from '../../formats/results.js';
import { isPlayerOption } from '../../sim/flags.js';
import { type DataTable, type Presenter, rulesText } from '../document.js';
import { count, plural, speed } from '../figures.js';
import {
  gridFlags,
  METRICS,
  measuredText,
  metricTitle,
  pairName,
  readingRows,
  readingText,
  skippedNotes,
  valuesText,
} from '../metrics.js';
import { comparedIn, levelNotes, levelRows, levelsVerdict, levelTables } from './sweep-levels.js';

/** A few metrics a table, so that it fits a terminal. */
const TABLES: [string, Metric[]][] = [
  ['Fairness and skill', ['seatAdvantage', 'seatSpread', 'skillGap']],
  ['Length', ['meanTurns', 'medianTurns', 'p95Turns']],
  ['Character', ['choices', 'comebacks', 'unfinished']],
];

function tableOf({ vary, base, variants }: SweepResult, title: string, metrics: Metric[]): DataTable {
  const keys = Object.keys(vary);
  const cells = (readings: Readings): string[] =>
    metrics.map((metric) => (readings[metric] ? readingText(metric, readings[metric]) : ''));
  return {
    title,
    head: [...keys, ...metrics.map(metricTitle)],
    rows: [
      [...keys.map((_, at) => (at === 0 ? 'base' : '')), ...cells(base)],
      ...variants.map(({ values, metrics: readings }) => [
        ...keys.map((key) => String(values[key])),
        ...cells(readings),
      ]),
    ],
    textColumns: keys.length,
  };
}

function verdictOf({ variants, metrics }: SweepResult): string {
  const metric = metrics.includes('skillGap') ? 'skillGap' : metrics[0];
  const readings = variants.flatMap(({ values, metrics: read }) =>
    read[metric] ? { values, ...read[metric] } : [],
  );
  if (readings.length === 0) return 'No variant was played.';
  readings.sort((a, b) => a.value - b.value);
  const [low, high] = [readings[0], readings[readings.length - 1]].map(
    (end) => `${measuredText(metric, end)} (${valuesText(end.values)})`,
  );
  return `${METRICS[metric].title}, in ${METRICS[metric].unit}, ${readings.length > 1 ? `runs from ${low} to` : 'is'} ${high}.`;
}

const tablesOf = (result: SweepResult): DataTable[] =>
  TABLES.map(([title, metrics]) =>
    tableOf(
      result,
      title,
      metrics.filter((metric) => result.metrics.includes(metric)),
    ),
  ).filter((table) => table.head.length > table.textColumns);

/** A rule can do the opposite between other players. A sweep of a player's options is about that player anyway. */
function scopeOf({ players, vary, variants }: SweepResult): string {
  if (variants.length === 0 || Object.keys(vary).every(isPlayerOption)) return '';
  const who = players.length === 2 ? 'these two players' : 'these players';
  return `\nThat finding is about ${who}, ${players.map(({ label }) => label).join(' and ')}. For other levels of skill, use --pairs greedy/random,mcts/greedy.`;
}

export const sweep: Presenter<SweepResult> = {
  document(result) {
    const { pairs, players, matches, levels } = result;
    const variants = plural((levels ? comparedIn(result) : result.variants).length, 'variant');
    const games = `${result.partial ? `${count(matches[0]?.games ?? 0)} out of ` : ''}${plural(result.gamesPerVariant, 'game')}`;
    return {
      title: `Sweep: ${pairs?.map(pairName).join(', ') ?? players.map(({ label }) => label).join(' against ')}`,
      subtitle: `${variants} of ${games}${levels ? ' for each pair' : ''}; base rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: levels ? levelTables(result) : tablesOf(result),
      notes: [
        'Margins are 95% intervals. In brackets: the difference from the base rules.',
        ...(levels ? levelNotes(result) : skippedNotes(result)),
        `Speed: ${speed(
          matches.reduce((sum, match) => sum + match.games, 0),
          result.timing,
        )}`,
      ],
      verdict: levels ? levelsVerdict(result) : verdictOf(result) + scopeOf(result),
    };
  },
  rows: (result) =>
    result.levels
      ? levelRows(result)
      : result.variants.flatMap(({ values, metrics }, at) =>
          readingRows(values, metrics, { games: result.matches[at].games }),
        ),
  flags: (result) => [
    'sweep',
    ...gridFlags(result),
    ...(result.metrics.join() !== USUAL_METRICS.join() ? ['--metrics', result.metrics.join(',')] : []),
  ],
};
