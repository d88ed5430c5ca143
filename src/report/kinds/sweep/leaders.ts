// The fairest, the most skilful and the shortest variant of a sweep, and those that are tied with each.
import { isAboutPlayers } from '../../../experiments/sweep/effects.js';
import {
  isMostlyUnfinished,
  rankBy,
  tiedWithFirst,
  worstFor,
} from '../../../experiments/variants/ranking.js';
import type { Metric } from '../../../formats/constants.js';
import type { Aim, Readings, SweepResult } from '../../../formats/results.js';
import { withoutLast } from '../../../sim/match-result.js';
import { conditionNoun } from '../../conditions.js';
import type { Leader } from '../../document.js';
import { plural } from '../../figures.js';
import { groupsIn } from '../../groups.js';
import { METRICS, measuredText } from '../../metrics.js';
import { type Compared, comparedIn, pairsIn, tellingMetrics } from './variants.js';

interface Question {
  title: string;
  aim: Aim;
}

interface Ranked extends Compared {
  metrics: Readings;
  levels: Readings[];
  meetsAims: 'yes';
}

export interface Standing extends Question {
  /** Those in the running, the leader first. */
  ranked: Ranked[];
  /** The others that these games cannot tell from the leader. */
  tied: Ranked[];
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
    pairsIn(result).map(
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
    ...ask('Shortest', 'smallest', 'minutes', 'meanTurns', 'medianTurns', 'p95Turns'),
    ...ask('Fairest in last places', 'smallest', 'lastSeatSpread'),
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
  matches.some(
    (match) => match && isMostlyUnfinished(Math.max(match.unfinished, withoutLast(match)), match.games),
  );

const isInTheRunning = (variant: Compared): boolean =>
  !variant.readings.includes(undefined) && !isUnwinnable(variant);

/** With several pairs, a variant is judged by the one that does worst. `result` has been through `withAllSeats`. */
export function standingsIn(result: SweepResult): Standing[] {
  const running = comparedIn(result)
    .filter(isInTheRunning)
    .map((variant): Ranked => {
      const levels = variant.readings as Readings[];
      return { ...variant, metrics: levels[0], levels, meetsAims: 'yes' };
    });
  if (running.length < 2) return [];
  return questionsIn(result).map((question) => {
    const ranked = rankBy([question.aim], running, 0);
    const tied = tiedWithFirst([question.aim], ranked, groupsIn(result.matches, result.gamesPerVariant));
    return { ...question, ranked, tied };
  });
}

export function leaderOf({ title, aim, ranked: [best, ...others], tied }: Standing, noun: string): Leader {
  const { title: measure, unit } = METRICS[aim.metric];
  const reading = worstFor(aim, best)[aim.metric] ?? { value: 0, interval: [0, 0] };
  const whose = best.levels.length > 1 ? `, for the ${noun} that does worst` : '';
  const which = tied.length === others.length ? 'all others' : plural(tied.length, 'other');
  const ties = tied.length > 0 ? ` Tied with ${which}.` : '';
  return {
    title,
    name: best.name,
    figure: `${measure} ${measuredText(aim.metric, reading)} ${unit}${whose}.${ties}`,
  };
}

export function outOfTheRunning(result: SweepResult): string[] {
  const out = comparedIn(result).filter((variant) => !isInTheRunning(variant)).length;
  const why = `with most games unfinished${result.levels ? `, or that not every ${conditionNoun(result)} played` : ''}`;
  return out > 0 ? [`Not in the running: ${plural(out, 'variant')} ${why}.`] : [];
}
