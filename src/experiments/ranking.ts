// Orders rule variants by how well they meet a designer's aims.
import type { Aim, Finalist, Readings } from '../formats/results.js';
import type { Interval } from '../stats/intervals.js';

/** A game that is mostly cut off looks both fair and short. */
export const isMostlyUnfinished = (unfinished: number, games: number): boolean => 2 * unfinished > games;

export interface Rated {
  metrics: Readings;
  /** The readings of each pair, if there are several. An aim is judged by the pair that does worst on it. */
  levels?: Readings[];
  /** Most of its games have no winner, which makes any seat look fair. It meets no aim. */
  isUnwinnable?: boolean;
}

/** How much of the doubt goes in a candidate's favour: all of its interval, none, or all of it against. */
export type Benefit = 1 | 0 | -1;

export type Ranking = <Candidate extends Rated>(candidates: Candidate[], benefit: Benefit) => Candidate[];

/** The metric as the aim sees it: [low, estimate, high]. */
function rangeIn({ metric }: Aim, readings: Readings): [number, number, number] {
  const { value, interval } = readings[metric] ?? { value: 0, interval: [0, 0] as Interval };
  if (metric !== 'seatAdvantage') return [interval[0], value, interval[1]];
  const sizes = interval.map(Math.abs);
  return [interval[0] * interval[1] < 0 ? 0 : Math.min(...sizes), Math.abs(value), Math.max(...sizes)];
}

const sizeOf = (limit: number): number => Math.max(Math.abs(limit), 0.001);

function excessIn(aim: Aim, readings: Readings, benefit: Benefit, unit?: number): number {
  const range = rangeIn(aim, readings);
  return Math.max(
    aim.max === undefined ? -Infinity : (range[1 - benefit] - aim.max) / (unit ?? sizeOf(aim.max)),
    aim.min === undefined ? -Infinity : (aim.min - range[1 + benefit]) / (unit ?? sizeOf(aim.min)),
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
  aim.goal ? rangeIn(aim, readings)[1] * (aim.goal === 'largest' ? -1 : 1) : excessIn(aim, readings, 0);

/** The readings of the pair that does worst on an aim. */
export const worstFor = (aim: Aim, { metrics, levels = [metrics] }: Rated): Readings =>
  levels.reduce((worst, next) => (lossIn(aim, next) > lossIn(aim, worst) ? next : worst));

const rangeOf = (aim: Aim, rated: Rated): [number, number, number] => rangeIn(aim, worstFor(aim, rated));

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
    const values = grid.map((rated) => rangeOf(aim, rated)[1]);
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

export function meetsAims(aims: Aim[], rated: Rated): Finalist['meetsAims'] {
  if (rated.isUnwinnable) return 'no';
  const holds = (benefit: 0 | -1): boolean => aims.every((aim) => excess(aim, rated, benefit) <= 0);
  return holds(-1) ? 'yes' : holds(0) ? 'probably' : 'no';
}

/** The other finalists that differ from the first by no more than chance, in all that put it ahead of them. */
export function levelWithFirst<F extends Pick<Finalist, 'metrics' | 'levels' | 'meetsAims'>>(
  aims: Aim[],
  [first, ...others]: F[],
): F[] {
  const isAlike = (aim: Aim, other: F): boolean => {
    const [a, b] = [first, other].map((rated) => rangeOf(aim, rated));
    const margins = [a, b].map(([low, value, high]) => Math.max(value - low, high - value));
    return Math.abs(a[1] - b[1]) <= Math.hypot(...margins);
  };
  const tightestFor = (rated: F): Aim =>
    aims.reduce((most, aim) => (excess(aim, rated, 0) > excess(most, rated, 0) ? aim : most));
  const goals = aims.filter((aim) => aim.goal);
  return others.filter((other) => {
    const missed = aims.filter((aim) => [first, other].some((rated) => excess(aim, rated, 0) > 0));
    // One that misses no limit and still fails the aims is unwinnable.
    if (other.meetsAims === 'no' && aims.every((aim) => excess(aim, other, 0) <= 0)) return false;
    if (first.meetsAims === 'no') return missed.every((aim) => isAlike(aim, other));
    const deciding = goals.length > 0 ? goals : [tightestFor(other)];
    return missed.length === 0 && deciding.every((aim) => isAlike(aim, other));
  });
}
