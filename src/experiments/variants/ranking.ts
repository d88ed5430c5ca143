// Orders rule variants by how well they meet a designer's aims.
import type { Aim, Finalist, Readings } from '../../formats/results.js';
import { differenceOf, sideOf, widthAmong } from '../../stats/findings.js';
import { GROUPS, type Measured } from '../../stats/jackknife.js';

/** A game that is mostly cut off looks both fair and short. */
export const isMostlyUnfinished = (unfinished: number, games: number): boolean => 2 * unfinished > games;

export interface Rated {
  metrics: Readings;
  /** The readings of each pair at each table size, if there are several. An aim is judged by the one that does worst on it. */
  levels?: Readings[];
  /** Most of its games have no winner, which makes any seat look fair. It meets no aim. */
  isUnwinnable?: boolean;
}

/** How many of its margins a candidate is given the benefit of. If negative, they count against it. */
export type Benefit = number;

export const FINALISTS = 5;
/** How often a finalist's games may be doubled, while a limit is in doubt. */
export const DOUBLINGS = 4;
/** Each look at each finalist is a chance to seem within a limit by luck, though in one direction only. */
const BEYOND_DOUBT: Benefit = -widthAmong((FINALISTS * (1 + DOUBLINGS)) / 2, GROUPS);

export type Ranking = <Candidate extends Rated>(candidates: Candidate[], benefit: Benefit) => Candidate[];

/** To keep the first seat's advantage small is to ask for fairness, which a disadvantage spoils as much. Any other aim goes by the sign. */
export const isBySize = ({ metric, goal, min, max = 0 }: Aim): boolean =>
  metric === 'seatAdvantage' && (goal === 'smallest' || (min === undefined && max > 0));

/** The metric as the aim sees it, with its margins `width` times as wide. */
function figureIn(aim: Aim, readings: Readings, width = 1): Measured {
  const { value, interval } = readings[aim.metric] ?? { value: 0, interval: [0, 0] };
  const [low, high] = interval.map((end) => value + width * (end - value));
  if (!isBySize(aim)) return { value, interval: [low, high] };
  return { value: Math.abs(value), interval: [Math.max(0, low, -high), Math.max(-low, high)] };
}

const sizeOf = (limit: number): number => Math.max(Math.abs(limit), 0.001);

function excessIn(aim: Aim, readings: Readings, benefit: Benefit, unit?: number): number {
  const [low, high] = figureIn(aim, readings, Math.abs(benefit)).interval;
  const [towardsMax, towardsMin] = benefit > 0 ? [low, high] : [high, low];
  return Math.max(
    aim.max === undefined ? -Infinity : (towardsMax - aim.max) / (unit ?? sizeOf(aim.max)),
    aim.min === undefined ? -Infinity : (aim.min - towardsMin) / (unit ?? sizeOf(aim.min)),
  );
}

/** How far outside an aim's limits the metric lies, as a share of the limit or of `unit`. Negative inside them. */
export const excess = (
  aim: Aim,
  { metrics, levels = [metrics] }: Rated,
  benefit: Benefit,
  unit?: number,
): number => Math.max(...levels.map((readings) => excessIn(aim, readings, benefit, unit)));

/** Smaller is better. */
const lossIn = (aim: Aim, readings: Readings): number =>
  aim.goal ? figureIn(aim, readings).value * (aim.goal === 'largest' ? -1 : 1) : excessIn(aim, readings, 0);

/** The readings of the pair that does worst on an aim. */
export const worstFor = (aim: Aim, { metrics, levels = [metrics] }: Rated): Readings =>
  levels.reduce((worst, next) => (lossIn(aim, next) > lossIn(aim, worst) ? next : worst));

const figureOf = (aim: Aim, rated: Rated): Measured => figureIn(aim, worstFor(aim, rated));

const byWinners = (a: Rated, b: Rated): number =>
  Number(a.isUnwinnable === true) - Number(b.isUnwinnable === true);

const missOf = (excesses: number[]): number => excesses.reduce((sum, value) => sum + Math.max(0, value), 0);

/** Best first: those that meet the limits, by the goal or else by their room to spare, and then the others. */
export function rankBy<Candidate extends Rated>(
  aims: Aim[],
  candidates: Candidate[],
  benefit: Benefit,
): Candidate[] {
  const goal = aims.find((aim) => aim.goal);
  const scored = candidates.map((candidate) => {
    const excesses = aims.map((aim) => excess(aim, candidate, benefit));
    const loss = goal ? lossIn(goal, worstFor(goal, candidate)) : Math.max(...excesses);
    return { candidate, miss: missOf(excesses), loss };
  });
  return scored
    .sort((a, b) => byWinners(a.candidate, b.candidate) || a.miss - b.miss || a.loss - b.loss)
    .map(({ candidate }) => candidate);
}

/**
 * Nearest first, for aims that nobody meets. A share of the limit would make any miss of a small limit look
 * huge, so a miss counts as a share of how far its metric varies over the whole `grid`.
 */
export function byDistance(aims: Aim[], grid: Rated[]): Ranking {
  const units = aims.map((aim) => {
    const values = grid.map((rated) => figureOf(aim, rated).value);
    return Math.max(...values) - Math.min(...values) || undefined;
  });
  const distance = (rated: Rated, benefit: Benefit): number =>
    missOf(aims.map((aim, at) => excess(aim, rated, benefit, units[at])));
  return (candidates, benefit) =>
    rankBy(aims, candidates, 0).sort(
      (a, b) =>
        byWinners(a, b) || distance(a, benefit) - distance(b, benefit) || distance(a, 0) - distance(b, 0),
    );
}

export const holds = (aims: Aim[], rated: Rated, benefit: Benefit): boolean =>
  !rated.isUnwinnable && aims.every((aim) => excess(aim, rated, benefit) <= 0);

export function meetsAims(aims: Aim[], rated: Rated): Finalist['meetsAims'] {
  return holds(aims, rated, BEYOND_DOUBT) ? 'yes' : holds(aims, rated, 0) ? 'probably' : 'no';
}

/** The other finalists that differ from the first by no more than chance, in all that put it ahead of them. */
export function tiedWithFirst<F extends Pick<Finalist, 'metrics' | 'levels' | 'meetsAims'>>(
  aims: Aim[],
  [first, ...others]: F[],
  groups = GROUPS,
): F[] {
  const width = widthAmong(others.length, groups);
  const isAlike = (aim: Aim, other: F): boolean =>
    sideOf(differenceOf(figureOf(aim, first), figureOf(aim, other)), width) === 0;
  const tightestFor = (rated: F): Aim =>
    aims.reduce((most, aim) => (excess(aim, rated, 0) > excess(most, rated, 0) ? aim : most));
  const goals = aims.filter((aim) => aim.goal);
  return others.filter((other) => {
    const missed = aims.filter((aim) => [first, other].some((rated) => excess(aim, rated, 0) > 0));
    // One that misses no limit and still fails the aims is unwinnable.
    if (other.meetsAims === 'no' && aims.every((aim) => excess(aim, other, 0) <= 0)) return false;
    if (first.meetsAims === 'no') return missed.every((aim) => isAlike(aim, other));
    const deciding = goals.length > 0 ? goals : [tightestFor(other)];
    return other.meetsAims === first.meetsAims && deciding.every((aim) => isAlike(aim, other));
  });
}
