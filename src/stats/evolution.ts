// The cross-entropy method with rank weights. It uses only the order of noisy scores, and its answer
// averages over many candidates, so one lucky score cannot carry it off.

/** A number from 0 to 1, or one of several choices. */
export type Dimension = { mean: number; spread: number } | { odds: number[] };

const RATE = 0.3;
const MIN_ODDS = 0.03;

function gaussian(uniform: () => number): number {
  return Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
}

function pick(odds: number[], uniform: () => number): number {
  let rest = uniform() * odds.reduce((sum, share) => sum + share);
  for (const [choice, share] of odds.entries()) {
    rest -= share;
    if (rest < 0) return choice;
  }
  return odds.length - 1;
}

/** Candidates in mirrored pairs, which cancels much of the noise of sampling. */
export function propose(dimensions: Dimension[], pairs: number, uniform: () => number): number[][] {
  return Array.from({ length: pairs }).flatMap(() => {
    const steps = dimensions.map(() => gaussian(uniform));
    return [1, -1].map((sign) =>
      dimensions.map((dimension, at) =>
        'odds' in dimension
          ? pick(dimension.odds, uniform)
          : Math.min(1, Math.max(0, dimension.mean + sign * steps[at] * dimension.spread)),
      ),
    );
  });
}

/** Moves towards the better half of the candidates. */
export function learn(dimensions: Dimension[], candidates: number[][], scores: number[]): Dimension[] {
  const half = candidates.length / 2;
  const elite = [...candidates.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, half);
  const weights = elite.map((_, rank) => Math.log((half + 0.5) / (rank + 1)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return dimensions.map((dimension, at) => {
    const average = (of: (value: number) => number): number =>
      elite.reduce((sum, candidate, rank) => sum + weights[rank] * of(candidates[candidate][at]), 0) / total;
    const blend = (old: number, seen: number, rate = RATE): number => old + rate * (seen - old);
    if ('odds' in dimension) {
      const shares = dimension.odds.map((_, choice) => average((value) => Number(value === choice)));
      return { odds: dimension.odds.map((old, choice) => Math.max(MIN_ODDS, blend(old, shares[choice]))) };
    }
    const mean = average((value) => value);
    const spread = Math.sqrt(average((value) => (value - dimension.mean) ** 2));
    return { mean: blend(dimension.mean, mean, 2 * RATE), spread: blend(dimension.spread, spread) };
  });
}

export const centreOf = (dimensions: Dimension[]): number[] =>
  dimensions.map((dimension) =>
    'odds' in dimension ? dimension.odds.indexOf(Math.max(...dimension.odds)) : dimension.mean,
  );
