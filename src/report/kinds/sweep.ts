import { type Metric, USUAL_METRICS } from '../../formats/constants.js';
import type { Readings, SweepResult } from '../../formats/results.js';
import { type DataTable, type Presenter, rulesText } from '../document.js';
import { count, plural, speed } from '../figures.js';
import {
  gridFlags,
  METRICS,
  measuredText,
  metricTitle,
  readingRows,
  skippedNotes,
  valuesText,
} from '../metrics.js';

/** A few metrics a table, so that it fits a terminal. */
const TABLES: [string, Metric[]][] = [
  ['Fairness and skill', ['seatAdvantage', 'seatSpread', 'skillGap']],
  ['Length', ['meanTurns', 'medianTurns', 'p95Turns']],
  ['Character', ['choices', 'comebacks', 'unfinished']],
];

function tableOf({ vary, base, variants }: SweepResult, title: string, metrics: Metric[]): DataTable {
  const keys = Object.keys(vary);
  const cells = (readings: Readings): string[] =>
    metrics.map((metric) => {
      const reading = readings[metric];
      if (!reading) return '';
      const { difference } = reading;
      return (
        measuredText(metric, reading) + (difference ? ` (${measuredText(metric, difference, true)})` : '')
      );
    });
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
  return `${METRICS[metric].title}, in ${METRICS[metric].unit}, runs from ${low} to ${high}.`;
}

export const sweep: Presenter<SweepResult> = {
  document: (result) => ({
    title: `Sweep: ${result.players.map((player) => player.label).join(' against ')}`,
    subtitle: `${plural(result.variants.length, 'variant')} of ${result.partial ? `${count(result.matches[0]?.games ?? 0)} out of ` : ''}${plural(result.gamesPerVariant, 'game')}; base rules: ${rulesText(result)}; seed: ${result.seed}`,
    tables: TABLES.map(([title, metrics]) =>
      tableOf(
        result,
        title,
        metrics.filter((metric) => result.metrics.includes(metric)),
      ),
    ).filter((table) => table.head.length > table.textColumns),
    notes: [
      'Margins are 95% intervals. In brackets: the difference from the base rules.',
      ...skippedNotes(result),
      `Speed: ${speed(
        result.matches.reduce((sum, match) => sum + match.games, 0),
        result.timing,
      )}`,
    ],
    verdict: verdictOf(result),
  }),
  rows: ({ variants, matches }) =>
    variants.flatMap(({ values, metrics }, at) => readingRows(values, metrics, { games: matches[at].games })),
  flags: (result) => [
    'sweep',
    ...gridFlags(result),
    ...(result.metrics.join() !== USUAL_METRICS.join() ? ['--metrics', result.metrics.join(',')] : []),
  ],
};
