import type { Metric } from '../../formats/constants.js';
import type { Tally } from '../../formats/parts.js';
import type { Reading, Readings } from '../../formats/results.js';
import { addTallies, gamesIn, turnsIn, unfinishedIn } from '../../sim/tally.js';
import { quantile, Z } from '../../stats/intervals.js';
import { around, jackknifeMargin, type Measured } from '../../stats/jackknife.js';
import { sumOf } from '../grouped.js';

const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);
const finishedIn = (tally: Tally): number => gamesIn(tally) - unfinishedIn(tally);

/** One of a lineup's first two. */
export type Side = 0 | 1;

/** Fractions, not points. */
const SHARES = {
  seatAdvantage: (tally: Tally): number =>
    ratio(tally.seatWins[0] - finishedIn(tally) / tally.wins.length, gamesIn(tally)),
  skillGap: (tally: Tally, stronger: Side): number =>
    ratio(tally.wins[stronger] - tally.wins[1 - stronger], gamesIn(tally)),
  choices: (tally: Tally): number => ratio(tally.choices, turnsIn(tally)),
  comebacks: (tally: Tally): number => ratio(tally.comebacks, finishedIn(tally)),
  unfinished: (tally: Tally): number => ratio(unfinishedIn(tally), gamesIn(tally)),
};
const QUANTILES = { medianTurns: 0.5, p95Turns: 0.95 };
const meanTurns = (tally: Tally): number => ratio(turnsIn(tally), gamesIn(tally));

/** By players from 2: how much wider than one pair's margin that of all pairs at once is (Tukey's studentized range). */
const ALL_PAIRS = [1, 1.196, 1.311, 1.392, 1.454];

export const isShare = (metric: Metric): metric is keyof typeof SHARES | 'seatSpread' =>
  metric in SHARES || metric === 'seatSpread';
export const isQuantile = (metric: Metric): metric is keyof typeof QUANTILES => metric in QUANTILES;

/** Only these need every turn watched. */
export const needsMeter = (metrics: readonly Metric[]): boolean =>
  metrics.includes('choices') || metrics.includes('comebacks');

/** A run's tally, and the same without each group of its deals. */
export interface Sample {
  total: Tally;
  leftOut: Tally[];
  /** Whose lead the skill gap is. */
  stronger: Side;
}

/** Decided once for all of a lineup's variants, each given by its groups. Each variant's own leader would turn luck into skill. */
export function strongerIn(variants: Tally[][]): Side {
  const leads = variants.map((groups) =>
    ratio(
      groups.reduce((lead, { wins }) => lead + wins[0] - wins[1], 0),
      groups.reduce((games, group) => games + gamesIn(group), 0),
    ),
  );
  return leads.reduce((sum, lead) => sum + lead, 0) < 0 ? 1 : 0;
}

export function sampleOf(groups: Tally[], stronger: Side = 0): Sample {
  const total = sumOf(groups);
  return { total, leftOut: groups.map((group) => addTallies(total, group, -1)), stronger };
}

/** What Z² more deals of the extreme kind could change, so that no interval has zero width. */
export const leastMargin = (deals: number): number => (Z * Z) / (deals + Z * Z);

/** The margin of a figure from −1 to 1 that varies between deals as much as it can. */
export const widestMargin = (deals: number): number => Z / Math.sqrt(Math.max(1, deals));

/** One group has no spread to measure, as when a run is cut short early. */
const floorOf = ({ total, leftOut }: Sample): number =>
  leftOut.length < 2 ? widestMargin(total.deals) : leastMargin(total.deals);

/** Woodruff's interval: that of the share of games up to the quantile, read back off the distribution. */
function measureQuantile(sample: Sample, share: number): Measured {
  const { total, leftOut } = sample;
  const value = quantile(total.lengths, share);
  const shareUpTo = (tally: Tally): number =>
    ratio(
      tally.lengths.slice(0, value + 1).reduce((sum, games) => sum + games, 0),
      gamesIn(tally),
    );
  const margin = Math.max(floorOf(sample), jackknifeMargin(leftOut.map(shareUpTo)));
  return {
    value,
    interval: [quantile(total.lengths, share - margin), quantile(total.lengths, Math.min(1, share + margin))],
  };
}

function readQuantile(share: number, sample: Sample, base?: Sample): Reading {
  const { value, interval } = measureQuantile(sample, share);
  if (!base) return { value, interval };
  const other = measureQuantile(base, share);
  const reach = base === sample ? [0, 0] : [interval[0] - other.interval[1], interval[1] - other.interval[0]];
  return { value, interval, difference: { value: value - other.value, interval: [reach[0], reach[1]] } };
}

/** The spread is that between the two seats that are best and worst over the whole sample. */
function statisticOf(metric: Metric, { total, stronger }: Sample): (tally: Tally) => number {
  if (!isShare(metric)) return meanTurns;
  if (metric !== 'seatSpread') return (tally) => SHARES[metric](tally, stronger);
  const seats = [...total.seatWins.keys()].sort((a, b) => total.seatWins[b] - total.seatWins[a]);
  return (tally) => ratio(tally.seatWins[seats[0]] - tally.seatWins[seats[seats.length - 1]], gamesIn(tally));
}

function read(metric: Metric, sample: Sample, base?: Sample): Reading {
  if (isQuantile(metric)) return readQuantile(QUANTILES[metric], sample, base);
  const of = statisticOf(metric, sample);
  const value = of(sample.total);
  const least = floorOf(sample) * (isShare(metric) ? 1 : value);
  const width = metric === 'seatSpread' ? ALL_PAIRS[sample.total.wins.length - 2] : 1;
  const margin = (leftOut: number[]): number => width * Math.max(least, jackknifeMargin(leftOut));
  const isSigned = metric === 'seatAdvantage' || metric === 'skillGap';
  const reading = around(value, margin(sample.leftOut.map(of)), [
    isSigned ? -1 : 0,
    isShare(metric) ? 1 : Infinity,
  ]);
  if (!base) return reading;
  const ofBase = statisticOf(metric, base);
  const gaps = sample.leftOut.map((tally, group) => of(tally) - ofBase(base.leftOut[group]));
  return { ...reading, difference: around(value - ofBase(base.total), base === sample ? 0 : margin(gaps)) };
}

/** By metric, for a later comparison with other samples. A quantile has none. */
export type LeftOut = Partial<Record<Metric, { figures: number[]; leastMargin: number }>>;

export function leftOutOf(metrics: readonly Metric[], sample: Sample): LeftOut {
  const entries = metrics
    .filter((metric) => !isQuantile(metric))
    .map((metric) => {
      const of = statisticOf(metric, sample);
      const leastMargin = floorOf(sample) * (isShare(metric) ? 1 : of(sample.total));
      return [metric, { figures: sample.leftOut.map(of), leastMargin }];
    });
  return Object.fromEntries(entries);
}

export function readingsOf(metrics: readonly Metric[], sample: Sample, base?: Sample): Readings {
  // A variant that was cut short has other groups than the base, so the two cannot be paired.
  const paired = base?.leftOut.length === sample.leftOut.length ? base : undefined;
  return Object.fromEntries(metrics.map((metric) => [metric, read(metric, sample, paired)]));
}
