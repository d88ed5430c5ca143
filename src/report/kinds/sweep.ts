import { variedOptions } from '../../experiments/sweep/effects.js';
import { type Metric, USUAL_METRICS } from '../../formats/constants.js';
import type { Readings, SweepResult } from '../../formats/results.js';
import { isPlayerOption } from '../../sim/flags.js';
import { differenceOf, sideOf } from '../../stats/findings.js';
import { type DataTable, hasUnnamedLevel, type Presenter, rulesText } from '../document.js';
import { count, listed, plural, speed } from '../figures.js';
import {
  definitionOf,
  gridFlags,
  METRICS,
  measuredText,
  metricTitle,
  pairName,
  readingText,
  skippedNotes,
  valuesText,
} from '../metrics.js';
import { effectTable, interactionNotes, largestEffect } from './sweep-effects.js';
import { leaderNotes, leaderOf, levelTable, metricsByWeight, standingsIn } from './sweep-leaders.js';
import { levelNotes, levelsVerdict, levelTables } from './sweep-levels.js';
import { ADDED_COLUMNS, sweepRows } from './sweep-rows.js';
import { areOfBase, comparedIn, widthIn } from './sweep-variants.js';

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

function rangeOf(result: SweepResult, metric = result.metrics[0]): string {
  const { variants } = result;
  const readings = variants.flatMap(({ values, metrics: read }) =>
    read[metric] ? { values, ...read[metric] } : [],
  );
  if (readings.length === 0) return 'No variant was played.';
  readings.sort((a, b) => a.value - b.value);
  const ends = [readings[0], readings[readings.length - 1]];
  // Differences from the base are paired, and so can show what the two ends alone do not.
  const hasBase = variants.some(({ metrics }) => areOfBase(metrics));
  const gaps = [
    differenceOf(ends[1], ends[0]),
    ...readings.flatMap(({ difference }) => (hasBase && difference) || []),
  ];
  const width = widthIn(result, readings.length - 1);
  const isClear = readings.length === 1 || gaps.some((gap) => sideOf(gap, width) !== 0);
  const [low, high] = ends.map((end) => `${measuredText(metric, end)} (${valuesText(end.values)})`);
  return `${METRICS[metric].title}, in ${METRICS[metric].unit}, ${readings.length > 1 ? `runs from ${low} to` : 'is'} ${high}${isClear ? '' : ', which is no clear difference'}.`;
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
  return `\nThat finding is about ${who}, ${listed(players.map(({ label }) => label))}. For other levels of skill, use --pairs greedy/random,mcts/greedy.`;
}

export const sweep: Presenter<SweepResult> = {
  document(result) {
    const { pairs, players, matches, levels } = result;
    const variants = plural(comparedIn(result).length, 'variant');
    const standings = standingsIn(result);
    const leaders = standings.map((standing) => leaderOf(result, standing));
    const [main] = metricsByWeight(result);
    const averaged = variedOptions(result).length > 1 ? main : [];
    const games = `${result.partial ? `${count(matches[0]?.games ?? 0)} out of ` : ''}${plural(result.gamesPerVariant, 'game')}`;
    return {
      title: `Sweep: ${pairs?.map(pairName).join(', ') ?? players.map(({ label }) => label).join(' against ')}`,
      subtitle: `${variants} of ${games}${levels ? ' for each pair' : ''}; base rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [
        ...(levels ? levelTables(result) : tablesOf(result)),
        ...(averaged.length > 0 ? [effectTable(result, averaged)] : []),
        ...(hasUnnamedLevel(leaders) ? [levelTable(standings)] : []),
      ],
      leaders,
      notes: [
        'Margins are 95% intervals. In brackets: the difference from the base rules.',
        ...main.map((metric) => definitionOf(result, metric)),
        ...interactionNotes(result, averaged),
        ...(averaged.length > 0 && !levels ? [rangeOf(result, main[0])] : []),
        ...(leaders.length > 0 ? leaderNotes(result) : []),
        ...(levels ? levelNotes(result) : skippedNotes(result)),
        `Speed: ${speed(
          matches.reduce((sum, match) => sum + match.games, 0),
          result.timing,
        )}`,
      ],
      verdict: levels
        ? levelsVerdict(result)
        : (averaged.length > 0 ? largestEffect(result, averaged[0]) : rangeOf(result, main[0])) +
          scopeOf(result),
    };
  },
  rows: sweepRows,
  addedColumns: ADDED_COLUMNS,
  flags: (result) => [
    'sweep',
    ...gridFlags(result),
    ...(result.metrics.join() !== USUAL_METRICS.join() ? ['--metrics', result.metrics.join(',')] : []),
  ],
};
