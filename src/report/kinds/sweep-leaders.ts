// The fairest, the most skilful and the shortest variant of a sweep, and those that are level with each.
import { isAboutPlayers } from '../../experiments/sweep/effects.js';
import { isMostlyUnfinished, levelWithFirst, rankBy, worstFor } from '../../experiments/variants/ranking.js';
import type { Metric } from '../../formats/constants.js';
import type { Aim, Readings, SweepResult } from '../../formats/results.js';
import type { Measured } from '../../stats/jackknife.js';
import type { DataTable, Leader } from '../document.js';
import { plural } from '../figures.js';
import { groupsIn } from '../groups.js';
import { METRICS, meaningOf, measuredText, metricTitle } from '../metrics.js';
import { type Compared, comparedIn, levelsIn, tellingMetrics, withAllSeats } from './sweep-variants.js';

export interface Question {
  title: string;
  aim: Aim;
}

export interface Ranked extends Compared {
  metrics: Readings;
  levels: Readings[];
  meetsAims: 'yes';
}

export interface Standing extends Question {
  best: Ranked;
  level: Ranked[];
  /** How many others were in the running. */
  rivals: number;
}

/** Those that the measured metrics can answer. `result` has been through `withAllSeats`. */
export function questionsIn(result: SweepResult): Question[] {
  const telling = tellingMetrics(result);
  const ask = (title: string, goal: Aim['goal'], ...metrics: Metric[]): Question[] => {
    const metric = metrics.find((one) => telling.includes(one));
    return metric ? [{ title, aim: { metric, goal, text: title } }] : [];
  };
  // Without `stronger` the gap is player A's lead, and where A is the weaker, skill makes it smaller.
  const isBehind = new Set(
    levelsIn(result).map(
      ({ variants }) =>
        !result.stronger &&
        variants.reduce((sum, { metrics }) => sum + (metrics.skillGap?.value ?? 0), 0) < 0,
    ),
  );
  const fairness: Metric[] = ['seatAdvantage', 'seatSpread'];
  if (result.matches.some(({ seats }) => seats.length > 2)) fairness.reverse();
  const fairest = ask('Fairest', 'smallest', ...fairness);
  return [
    ...(isAboutPlayers(result) || isBehind.size > 1
      ? [...ask('Best for player A', 'largest', 'skillGap'), ...fairest]
      : [...fairest, ...ask('Most skilful', isBehind.has(true) ? 'smallest' : 'largest', 'skillGap')]),
    ...ask('Shortest', 'smallest', 'meanTurns', 'medianTurns', 'p95Turns'),
  ];
}

/** The skill gap first. The quantiles of length would only repeat its mean. */
export function metricsByWeight(result: SweepResult): [main: Metric[], others: Metric[]] {
  const telling = tellingMetrics(result).filter(
    (metric) => !(['medianTurns', 'p95Turns'].includes(metric) && result.metrics.includes('meanTurns')),
  );
  const asked = questionsIn(result).map(({ aim }) => aim.metric);
  const main = (asked.length > 0 ? asked : telling).toSorted(
    (a, b) => Number(b === 'skillGap') - Number(a === 'skillGap'),
  );
  return [main, telling.filter((metric) => !main.includes(metric))];
}

const isUnwinnable = ({ matches }: Compared): boolean =>
  matches.some((match) => match && isMostlyUnfinished(match.unfinished, match.games));

const isInTheRunning = (variant: Compared): boolean =>
  !variant.readings.includes(undefined) && !isUnwinnable(variant);

/** With several pairs, a variant is judged by the one that does worst. */
export function standingsIn(given: SweepResult): Standing[] {
  const result = withAllSeats(given);
  const running = comparedIn(result)
    .filter(isInTheRunning)
    .map((variant): Ranked => {
      const levels = variant.readings as Readings[];
      return { ...variant, metrics: levels[0], levels, meetsAims: 'yes' };
    });
  if (running.length < 2) return [];
  return questionsIn(result).map((question) => {
    const ranked = rankBy([question.aim], running, 0);
    return {
      ...question,
      best: ranked[0],
      level: levelWithFirst([question.aim], ranked, groupsIn(result.matches, result.gamesPerVariant)),
      rivals: ranked.length - 1,
    };
  });
}

const readingOf = ({ aim }: Standing, variant: Ranked): Measured =>
  worstFor(aim, variant)[aim.metric] ?? { value: 0, interval: [0, 0] };

export function leaderOf(result: SweepResult, standing: Standing): Leader {
  const { title, aim, best, level, rivals } = standing;
  const { title: measure, unit } = METRICS[aim.metric];
  const whose = best.levels.length > 1 ? ', for the pair that does worst' : '';
  return {
    title,
    name: best.name,
    figure: `${measure} ${measuredText(aim.metric, readingOf(standing, best))} ${unit}${whose}.`,
    meaning: `That is ${meaningOf(result, aim.metric)}.`,
    level: level.map(({ name }) => name),
    ...(2 * level.length > rivals && {
      doubt: `${level.length === rivals ? 'All' : 'Most'} others in the running are level with it, as far as these games can tell.`,
    }),
  };
}

export const levelTable = (standings: Standing[]): DataTable => ({
  title: 'The leaders, each with all that are level with it',
  head: ['', 'Variant', 'Figure'],
  rows: standings.flatMap((standing) =>
    [standing.best, ...standing.level].map((variant, at) => [
      at === 0 ? `${standing.title}: ${metricTitle(standing.aim.metric).toLowerCase()}` : '',
      variant.name,
      measuredText(standing.aim.metric, readingOf(standing, variant)),
    ]),
  ),
  textColumns: 2,
});

export function leaderNotes(result: SweepResult): string[] {
  const out = comparedIn(result).filter((variant) => !isInTheRunning(variant)).length;
  return [
    "Level means that chance could put a leader that far ahead of one among so many. Luck also flatters a leader's own figure.",
    ...(out > 0
      ? [
          `Not in the running: ${plural(out, 'variant')} with most games unfinished${result.levels ? ', or that not every pair played' : ''}.`,
        ]
      : []),
  ];
}
