import { areUsual } from '../../../experiments/variants/measured.js';
import type { SweepResult } from '../../../formats/results.js';
import { isPlayerOption } from '../../../sim/flags.js';
import { differenceOf, sideOf } from '../../../stats/findings.js';
import { conditionNoun, pairName } from '../../conditions.js';
import { type DataTable, type Presenter, rulesText } from '../../document.js';
import { count, listed, plural, speedNote, sum } from '../../figures.js';
import { definitionOf, METRICS, measuredText, valuesText } from '../../metrics.js';
import { gridFlags, strongerFacts } from '../grid.js';
import { sweepCharts } from './charts.js';
import { effectsIn, effectTable, interactionLines, largestEffect } from './effects.js';
import { leaderOf, metricsByWeight, outOfTheRunning, type Standing, standingsIn } from './leaders.js';
import { disagreementsIn, pairsVerdict, skippedIn } from './pairs.js';
import { sweepRows } from './rows.js';
import { variantTable } from './table.js';
import { areOfBase, comparedIn, tellingMetrics, widthIn, withAllSeats } from './variants.js';

/** In a terminal, where more would push the answer out of sight. */
const MOST_VARIANTS = 48;
const BEST_SHOWN = 8;

const TIED = '* marks those that are tied for a lead: these games cannot tell them apart.';
const LEGEND = '± is a 95% margin. Any figure in brackets is the change from the base rules.';
const LUCK = "A tie allows for how many variants there are. Luck also flatters a leader's own figure.";

const asAsked = (result: SweepResult): SweepResult => ({
  ...result,
  metrics: result.metrics.filter((metric) => !result.addedMetrics?.includes(metric)),
});

const hasUsualMetrics = (result: SweepResult): boolean => areUsual(asAsked(result).metrics);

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

/** A rule can do the opposite between other players. A sweep of a player's options is about that player anyway. */
function scopeOf({ players, vary, variants }: SweepResult): string {
  if (variants.length === 0 || Object.keys(vary).every(isPlayerOption)) return '';
  const who = players.length === 2 ? 'these two players' : 'these players';
  return `\nThat finding is about ${who}, ${listed(players.map(({ label }) => label))}. For others, use --pairs greedy/random,mcts/greedy.`;
}

/** Every figure, with the first leader on top. The leaders' own columns come first, since a phone shows few. */
function wholeTable(result: SweepResult, standings: Standing[]): DataTable {
  const ranked = standings[0]?.ranked ?? [];
  const running = new Set(ranked.map(({ values }) => values));
  const variants = [...ranked, ...comparedIn(result).filter(({ values }) => !running.has(values))];
  const metrics = new Set([...standings.map(({ aim }) => aim.metric), ...tellingMetrics(result)]);
  return { title: 'Every variant', ...variantTable(result, standings, variants, [...metrics]) };
}

/** The metrics that were asked for, or else those of the leaders. Of many variants, those nearest to each lead. */
function briefTable(result: SweepResult, standings: Standing[], isUsual: boolean): DataTable {
  const [main] = metricsByWeight(result);
  const metrics = result.metrics.filter((metric) => !isUsual || main.includes(metric));
  const all = comparedIn(result);
  if (all.length <= MOST_VARIANTS || standings.length === 0)
    return variantTable(result, standings, all, metrics);
  const best = new Set(
    standings.flatMap(({ ranked }) => ranked.slice(0, BEST_SHOWN).map(({ values }) => values)),
  );
  const shown = all.filter(({ values }) => best.has(values));
  const title = `The best ${BEST_SHOWN} for each lead. --out sweep.html or --json gives all ${count(all.length)}.`;
  return { title, ...variantTable(result, standings, shown, metrics) };
}

export const sweep: Presenter<SweepResult> = {
  document(measured) {
    const result = withAllSeats(measured);
    const { pairs, levels, players, matches } = result;
    const noun = conditionNoun(result);
    const standings = standingsIn(result);
    const telling = tellingMetrics(result);
    // Effects are known only for what was measured.
    const [main, others] = metricsByWeight(measured);
    const hasEffects = main.length > 0 && effectsIn(result).length > 0;
    const interactions = metricsByWeight(asAsked(measured))[0].map((metric) =>
      interactionLines(asAsked(measured), metric),
    );
    const finding = hasEffects ? largestEffect(measured, main[0]) : rangeOf(measured, main[0]);
    const games = `${result.partial ? `${count(matches[0]?.games ?? 0)} out of ` : ''}${plural(result.gamesPerVariant, 'game')}`;
    return {
      title: `Sweep: ${pairs?.map(pairName).join(', ') ?? players.map(({ label }) => label).join(' against ')}`,
      subtitle: `${plural(comparedIn(result).length, 'variant')} of ${games}${levels ? ` for each ${noun}` : ''}; base rules: ${rulesText(result)}; seed: ${result.seed}`,
      leaders: standings.map((standing) => leaderOf(standing, noun)),
      verdict: (levels ? pairsVerdict(measured) : finding) + (pairs ? '' : scopeOf(result)),
      tables: [
        wholeTable(result, standings),
        ...(hasEffects ? [effectTable(measured, [...main, ...others])] : []),
      ],
      brief: briefTable(result, standings, hasUsualMetrics(measured)),
      facts: [
        LEGEND,
        ...(standings.some(({ tied }) => tied.length > 0) ? [TIED] : []),
        ...(disagreementsIn(measured).length > 0
          ? [`≠ marks where the ${noun}s disagree, beyond what chance does among so many.`]
          : []),
        ...strongerFacts(result),
        ...interactions.flatMap((lines) => lines.slice(0, 1)),
        ...(standings.length > 0 ? outOfTheRunning(result) : []),
        ...skippedIn(result),
      ],
      notes: [
        ...interactions.flatMap((lines) => lines.slice(1)),
        LUCK,
        ...result.metrics.map(
          (metric) =>
            definitionOf(result, metric) + (telling.includes(metric) ? '' : ' It is zero in every variant.'),
        ),
        speedNote(sum(matches.map((match) => match.games)), result.timing),
      ],
    };
  },
  charts: sweepCharts,
  rows: sweepRows,
  flags: (result) => [
    'sweep',
    ...gridFlags(result),
    ...(hasUsualMetrics(result) ? [] : ['--metrics', result.metrics.join(',')]),
  ],
};
