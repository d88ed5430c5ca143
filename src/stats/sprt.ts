// The generalized sequential probability ratio test on pairs of games, after Van den Bergh's notes
// for Fishtest: under each hypothesis, take the likeliest distribution of pair scores that fits it.
import type { Tally } from '../formats/parts.js';
import type { SprtResult } from '../formats/results.js';
import { scoreOf } from './elo.js';

export type SprtBounds = Pick<SprtResult, 'elo0' | 'elo1' | 'alpha' | 'beta' | 'model'>;

const SCORES = [0, 0.25, 0.5, 0.75, 1];
/** Stands in for a count of zero, so that every score stays possible. */
const TRACE = 1e-3;
const T_PER_NORMALIZED_ELO = (Math.SQRT2 * Math.LN10) / 800;

/** The sum over the scores of `weights` times `of`. */
const weighted = (weights: number[], of: (score: number, at: number) => number): number =>
  weights.reduce((sum, weight, at) => sum + weight * of(SCORES[at], at), 0);

/** The likeliest distribution under which `excessOf` averages zero, by bisection on its Lagrange multiplier. */
function tilted(observed: number[], excessOf: (score: number) => number): number[] {
  const excess = SCORES.map(excessOf);
  let [low, high] = [-1 / Math.max(...excess), -1 / Math.min(...excess)];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    let mean = 0;
    for (let i = 0; i < excess.length; i++) mean += (observed[i] * excess[i]) / (1 + middle * excess[i]);
    if (mean > 0) low = middle;
    else high = middle;
  }
  return observed.map((share, i) => share / (1 + ((low + high) / 2) * excess[i]));
}

/** A's score at a bound. At a larger table, Elo is read as if the others were all as strong as B. */
export function scoreAt(bound: number, model: SprtBounds['model'], seats: number): number {
  if (model === 'points') return 0.5 + bound / 200;
  const odds = 10 ** (bound / 400);
  return seats === 2 ? scoreOf(bound) : 0.5 + (odds - 1) / (odds + seats - 1) / 2;
}

/** The lead in standard deviations of one count, which is a pair of games, or one game of a larger table. */
const deviationsAt = (elo: number, seats: number): number =>
  (elo * T_PER_NORMALIZED_ELO) / (seats === 2 ? 1 : Math.SQRT2);

/** The constraint involves the fit's own spread, so it is linearised and repeated. */
function fitNormalized(observed: number[], deviations: number): number[] {
  let fit = SCORES.map(() => 1 / SCORES.length);
  for (let step = 0; step < 10; step++) {
    const mean = weighted(fit, (score) => score);
    const spread = Math.sqrt(weighted(fit, (score) => (score - mean) ** 2));
    const lead = deviations * spread;
    fit = tilted(observed, (score) => score - 0.5 - (lead * (1 + ((score - mean) / spread) ** 2)) / 2);
  }
  return fit;
}

/**
 * The counts of the scores 0, ¼, ½, ¾ and 1 that the test works on. A larger table gets wins, ties and losses
 * with the mean and the spread of the difference between A's and B's wins in a deal.
 */
export function scoresIn({ deals, wins, winProducts, pairs }: Tally): number[] {
  const seats = wins.length;
  if (seats === 2 || deals === 0) return pairs;
  const games = deals * seats;
  const lead = (wins[0] - wins[1]) / games;
  const squares = (winProducts[0] - 2 * winProducts[1] + winProducts[seats + 1]) / games;
  const untied = Math.min(1, squares);
  const worth = games / Math.max(1, squares);
  return [(untied - lead) / 2, 0, 1 - untied, 0, (untied + lead) / 2].map((share) => share * worth);
}

/** `pairs` are as `scoresIn` gives them. */
export function logLikelihoodRatio(
  pairs: readonly number[],
  { elo0, elo1, model }: SprtBounds,
  seats = 2,
): number {
  const counts = pairs.map((count) => count || TRACE);
  const total = counts.reduce((sum, count) => sum + count);
  const observed = counts.map((count) => count / total);
  // Nothing but ties would sit between bounds such as −5 and 5 for ever. They are evidence of no lead.
  const isAllTied = pairs.every((count, score) => score === 2 || count === 0);
  const lower = isAllTied && elo0 < 0 && elo1 > 0 ? 0 : elo0;
  const [without, withLead] = [lower, elo1].map((elo) =>
    model === 'normalized'
      ? fitNormalized(observed, deviationsAt(elo, seats))
      : tilted(observed, (score) => score - scoreAt(elo, model, seats)),
  );
  return weighted(counts, (_, at) => Math.log(withLead[at] / without[at]));
}

/** Wald's thresholds. */
export const thresholdsOf = ({ alpha, beta }: SprtBounds): [lower: number, upper: number] => [
  Math.log(beta / (1 - alpha)),
  Math.log((1 - beta) / alpha),
];

export function verdictAt(ratio: number, bounds: SprtBounds): SprtResult['verdict'] {
  const [lower, upper] = thresholdsOf(bounds);
  return ratio >= upper ? 'better' : ratio <= lower ? 'not-better' : 'undecided';
}

/** Five values that stand for a normal distribution. */
const QUANTILES = [-1.28, -0.52, 0, 0.52, 1.28];
/** Before any game, the drift is taken to be within about this of 0. It is ±1 at the bounds. */
const DRIFT_DOUBT = 3;

/** How many times the games so far a test still needs, on average, if its ratio wanders on as a Brownian motion. */
export function shareLeft(
  pairs: readonly number[],
  ratio: number,
  bounds: SprtBounds,
  seats: number,
): number {
  const { elo0, elo1, model } = bounds;
  const total = pairs.reduce((sum, count) => sum + count);
  const mean = weighted([...pairs], (score) => score) / total;
  const variance = weighted([...pairs], (score) => (score - mean) ** 2) / total;
  const gap = scoreAt(elo1, model, seats) - scoreAt(elo0, model, seats);
  // The ratio's variance so far. Ties alone move it too, as if the scores varied by a quarter of the gap.
  const spent =
    total *
    (model === 'normalized' ? deviationsAt(elo1 - elo0, seats) ** 2 : gap ** 2 / Math.max(variance, gap / 4));
  const [lower, upper] = thresholdsOf(bounds);
  const width = upper - lower;
  const above = Math.min(Math.max(ratio - lower, 0), width);
  const precision = spent / 4 + DRIFT_DOUBT ** -2;
  const needs = QUANTILES.map((quantile) => {
    const drift = ratio / 2 / precision + quantile / Math.sqrt(precision);
    if (Math.abs(drift) < 1e-6) return above * (width - above);
    // Seen from the side that it drifts away from, so that nothing overflows.
    const [pace, start] = drift > 0 ? [drift, above] : [-drift, width - above];
    return (2 * ((width * Math.expm1(-pace * start)) / Math.expm1(-pace * width) - start)) / pace;
  });
  return needs.reduce((sum, need) => sum + need) / needs.length / spent;
}

/** The test is looked at only at these deal counts, so that timing never decides where it stops. */
export const nextLook = (deals: number): number => deals + Math.max(32, Math.floor(deals / 50));
