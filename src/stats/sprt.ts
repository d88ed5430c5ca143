// The generalized sequential probability ratio test on pairs of games, after Van den Bergh's notes
// for Fishtest: under each hypothesis, take the likeliest distribution of pair scores that fits it.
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

const fitLogistic = (observed: number[], elo: number): number[] =>
  tilted(observed, (score) => score - scoreOf(elo));

/** The constraint involves the fit's own spread, so it is linearised and repeated. */
function fitNormalized(observed: number[], elo: number): number[] {
  let fit = SCORES.map(() => 1 / SCORES.length);
  for (let step = 0; step < 10; step++) {
    const mean = weighted(fit, (score) => score);
    const spread = Math.sqrt(weighted(fit, (score) => (score - mean) ** 2));
    const lead = elo * T_PER_NORMALIZED_ELO * spread;
    fit = tilted(observed, (score) => score - 0.5 - (lead * (1 + ((score - mean) / spread) ** 2)) / 2);
  }
  return fit;
}

/** `pairs` counts the deals scoring 0, ¼, ½, ¾ and 1. */
export function logLikelihoodRatio(pairs: readonly number[], { elo0, elo1, model }: SprtBounds): number {
  const counts = pairs.map((count) => count || TRACE);
  const total = counts.reduce((sum, count) => sum + count);
  const observed = counts.map((count) => count / total);
  // Nothing but ties would sit between bounds such as −5 and 5 for ever. They are evidence of no lead.
  const isAllTied = pairs.every((count, score) => score === 2 || count === 0);
  const lower = isAllTied && elo0 < 0 && elo1 > 0 ? 0 : elo0;
  const [without, withLead] = [lower, elo1].map((elo) =>
    (model === 'logistic' ? fitLogistic : fitNormalized)(observed, elo),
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

/** The test is looked at only at these deal counts, so that timing never decides where it stops. */
export const nextLook = (deals: number): number => deals + Math.max(32, Math.floor(deals / 50));
