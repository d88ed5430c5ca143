import type { Metric } from '../../formats/constants.js';
import type { Tally } from '../../formats/parts.js';
import type { Reading, Readings } from '../../formats/results.js';
import { gamesIn, lastsIn, sumOf, turnsIn, unfinishedIn } from '../../sim/tally.js';
import { quantile, Z } from '../../stats/intervals.js';
import { around, jackknifeMargin, type Measured } from '../../stats/jackknife.js';

export const DEFAULT_TURN_SECONDS = 5;

const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** What the metrics need of a tally. A sweep has very many, and whole tallies are slow to subtract. */
export interface Counts extends Pick<Tally, 'wins' | 'seatWins' | 'choices' | 'comebacks'> {
  games: number;
  finished: number;
  turns: number;
  /** By player and by seat. Empty unless last places were counted. */
  lasts: number[];
  seatLasts: number[];
}

export function countsOf(tally: Tally): Counts {
  const { wins, seatWins, choices, comebacks } = tally;
  const games = gamesIn(tally);
  const finished = games - unfinishedIn(tally);
  const { players: lasts = [], seats: seatLasts = [] } = lastsIn(tally) ?? {};
  return { wins, seatWins, lasts, seatLasts, choices, comebacks, games, finished, turns: turnsIn(tally) };
}

const without = (all: Counts, part: Counts): Counts => ({
  wins: all.wins.map((won, player) => won - part.wins[player]),
  seatWins: all.seatWins.map((won, seat) => won - part.seatWins[seat]),
  lasts: all.lasts.map((lost, player) => lost - part.lasts[player]),
  seatLasts: all.seatLasts.map((lost, seat) => lost - part.seatLasts[seat]),
  choices: all.choices - part.choices,
  comebacks: all.comebacks - part.comebacks,
  games: all.games - part.games,
  finished: all.finished - part.finished,
  turns: all.turns - part.turns,
});

/** One of a lineup's first two. */
export type Side = 0 | 1;

/** Fractions, not points. */
const SHARES = {
  seatAdvantage: ({ seatWins, finished, wins, games }: Counts): number =>
    ratio(seatWins[0] - finished / wins.length, games),
  skillGap: ({ wins, games }: Counts, stronger: Side): number =>
    ratio(wins[stronger] - wins[1 - stronger], games),
  lastSkillGap: ({ lasts, games }: Counts, stronger: Side): number =>
    ratio(lasts[1 - stronger] - lasts[stronger], games),
  choices: ({ choices, turns }: Counts): number => ratio(choices, turns),
  comebacks: ({ comebacks, finished }: Counts): number => ratio(comebacks, finished),
  unfinished: ({ games, finished }: Counts): number => ratio(games - finished, games),
};
/** The counts whose largest and smallest each compares. */
const SPREADS = { seatSpread: 'seatWins', lastSeatSpread: 'seatLasts' } as const;
const SIGNED: Metric[] = ['seatAdvantage', 'skillGap', 'lastSkillGap'];
const QUANTILES = { medianTurns: 0.5, p95Turns: 0.95 };
const meanTurns = ({ turns, games }: Counts): number => ratio(turns, games);

/** By players from 2: how much wider than one pair's margin that of all pairs at once is (Tukey's studentized range). */
const ALL_PAIRS = [1, 1.196, 1.311, 1.392, 1.454];

export const isSpread = (metric: Metric): metric is keyof typeof SPREADS => metric in SPREADS;
export const isShare = (metric: Metric): metric is keyof typeof SHARES | keyof typeof SPREADS =>
  metric in SHARES || isSpread(metric);
export const isAboutLast = (metric: Metric): boolean =>
  metric === 'lastSeatSpread' || metric === 'lastSkillGap';
export const isQuantile = (metric: Metric): metric is keyof typeof QUANTILES => metric in QUANTILES;

/** Only these need every turn watched. */
export const needsMeter = (metrics: readonly Metric[]): boolean =>
  metrics.includes('choices') || metrics.includes('comebacks');

/** A run's tally, its counts, and the same without each group of its deals. */
export interface Sample {
  total: Tally;
  groups: Tally[];
  counts: Counts;
  leftOut: Counts[];
  /** Whose lead the skill gap is. */
  stronger: Side;
  turnSeconds: number;
}

/** A metric's value, and the same without each group. */
type Figures = { value: number; leftOut: number[] };

/** Works each out once for a sample, since the base of a sweep is compared with every variant. */
function remembered<Key, Value>(find: (key: Key, sample: Sample) => Value): typeof find {
  const known = new WeakMap<Sample, Map<Key, Value>>();
  return (key, sample) => {
    const values = known.get(sample) ?? new Map<Key, Value>();
    const value = values.get(key) ?? find(key, sample);
    known.set(sample, values.set(key, value));
    return value;
  };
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

export function sampleOf(groups: Tally[], stronger: Side = 0, turnSeconds = DEFAULT_TURN_SECONDS): Sample {
  const total = sumOf(groups);
  const counts = countsOf(total);
  const leftOut = groups.map((group) => without(counts, countsOf(group)));
  return { total, groups, counts, leftOut, stronger, turnSeconds };
}

/** What Z² more deals of the extreme kind could change, so that no interval has zero width. */
export const leastMargin = (deals: number): number => (Z * Z) / (deals + Z * Z);

/** The margin of a figure from −1 to 1 that varies between deals as much as it can. */
export const widestMargin = (deals: number): number => Z / Math.sqrt(Math.max(1, deals));

/** One group has no spread to measure, as when a run is cut short early. */
const floorOf = ({ total, leftOut }: Sample): number =>
  leftOut.length < 2 ? widestMargin(total.deals) : leastMargin(total.deals);

/** Woodruff's interval: that of the share of games up to the quantile, read back off the distribution. */
const measureQuantile = remembered((share: number, sample): Measured => {
  const { total, groups, leftOut } = sample;
  const value = quantile(total.lengths, share);
  const gamesUpTo = ({ lengths }: Tally): number => {
    let games = 0;
    for (let turns = Math.min(value, lengths.length - 1); turns >= 0; turns--) games += lengths[turns];
    return games;
  };
  const all = gamesUpTo(total);
  const shares = groups.map((group, at) => ratio(all - gamesUpTo(group), leftOut[at].games));
  const margin = Math.max(floorOf(sample), jackknifeMargin(shares));
  return {
    value,
    interval: [quantile(total.lengths, share - margin), quantile(total.lengths, Math.min(1, share + margin))],
  };
});

function readQuantile(share: number, sample: Sample, base?: Sample): Reading {
  const { value, interval } = measureQuantile(share, sample);
  if (!base) return { value, interval };
  const other = measureQuantile(share, base);
  const reach = base === sample ? [0, 0] : [interval[0] - other.interval[1], interval[1] - other.interval[0]];
  return { value, interval, difference: { value: value - other.value, interval: [reach[0], reach[1]] } };
}

/** The spread is that between the two seats that are best and worst over the whole sample. */
function statisticOf(
  metric: Metric,
  { counts: all, stronger, turnSeconds }: Sample,
): (counts: Counts) => number {
  if (metric === 'minutes') return (counts) => (meanTurns(counts) * turnSeconds) / 60;
  if (!isShare(metric)) return meanTurns;
  if (!isSpread(metric)) {
    const share: (counts: Counts, stronger: Side) => number = SHARES[metric];
    return (counts) => share(counts, stronger);
  }
  const field = SPREADS[metric];
  const seats = [...all[field].keys()].sort((a, b) => all[field][b] - all[field][a]);
  return (counts) => ratio(counts[field][seats[0]] - counts[field][seats[seats.length - 1]], counts.games);
}

const figuresOf = remembered((metric: Metric, sample): Figures => {
  const of = statisticOf(metric, sample);
  return { value: of(sample.counts), leftOut: sample.leftOut.map(of) };
});

function read(metric: Metric, sample: Sample, base?: Sample): Reading {
  if (isQuantile(metric)) return readQuantile(QUANTILES[metric], sample, base);
  const { value, leftOut } = figuresOf(metric, sample);
  const least = floorOf(sample) * (isShare(metric) ? 1 : value);
  const width = isSpread(metric) ? ALL_PAIRS[sample.total.wins.length - 2] : 1;
  const margin = (figures: number[]): number => width * Math.max(least, jackknifeMargin(figures));
  const lowest = SIGNED.includes(metric) ? -1 : 0;
  const reading = around(value, margin(leftOut), [lowest, isShare(metric) ? 1 : Infinity]);
  if (!base) return reading;
  const other = figuresOf(metric, base);
  const gaps = leftOut.map((figure, group) => figure - other.leftOut[group]);
  return {
    value,
    interval: reading.interval,
    difference: around(value - other.value, base === sample ? 0 : margin(gaps)),
  };
}

/** By metric, for a later comparison with other samples. A quantile has none. */
export type LeftOut = Partial<Record<Metric, { figures: number[]; leastMargin: number }>>;

export function leftOutOf(metrics: readonly Metric[], sample: Sample): LeftOut {
  const entries = metrics
    .filter((metric) => !isQuantile(metric))
    .map((metric) => {
      const { value, leftOut } = figuresOf(metric, sample);
      return [metric, { figures: leftOut, leastMargin: floorOf(sample) * (isShare(metric) ? 1 : value) }];
    });
  return Object.fromEntries(entries);
}

export function readingsOf(metrics: readonly Metric[], sample: Sample, base?: Sample): Readings {
  // A variant that was cut short has other groups than the base, so the two cannot be paired.
  const paired = base?.leftOut.length === sample.leftOut.length ? base : undefined;
  // Deals from an older checkpoint have no last places.
  const known = metrics.filter((metric) => !isAboutLast(metric) || sample.counts.lasts.length > 0);
  return Object.fromEntries(known.map((metric) => [metric, read(metric, sample, paired)]));
}
