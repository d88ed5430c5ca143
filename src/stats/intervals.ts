/** 95%. */
export type Interval = [low: number, high: number];

/** The 97.5th percentile of the normal distribution. */
export const Z = 1.959963984540054;

/** Sums over deals of a score that lies between 0 and `max` in each. */
export interface Sums {
  deals: number;
  sum: number;
  squares: number;
  max: number;
}

/**
 * A 95% interval for the mean score as a share of `max`.
 *
 * It is Wilson's interval on the effective sample size (after Korn and Graubard): the number of coin
 * flips that would vary as little as these deals do. The observed variance is pooled with that of Z²
 * deals which vary as much as deals can, so that tiny samples, clean sweeps and matches in which every
 * deal is tied still get an honest width.
 */
export function shareInterval({ deals, sum, squares, max }: Sums): Interval {
  if (deals === 0) return [0, 1];
  const share = sum / (deals * max);
  const greatestVariance = share * (1 - share);
  const variance = Math.max(0, squares / (deals * max * max) - share * share);
  const observedEffect = greatestVariance > 0 ? variance / greatestVariance : 1;
  const designEffect = (deals * observedEffect + Z * Z) / (deals + Z * Z);
  const pull = (Z * Z * designEffect) / deals;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * greatestVariance + (pull * pull) / 4) / (1 + pull);
  return [share === 0 ? 0 : centre - reach, share === 1 ? 1 : centre + reach];
}

/** The sums of a score after `offset` is added to it in every deal. */
export function shifted({ deals, sum, squares, max }: Sums, offset: number): Sums {
  return {
    deals,
    max,
    sum: sum + offset * deals,
    squares: squares + 2 * offset * sum + offset * offset * deals,
  };
}

/** The smallest value with at least `share` of a histogram's counts at or below it. */
export function quantile(counts: readonly number[], share: number): number {
  const wanted = Math.max(1, share * counts.reduce((sum, count) => sum + count, 0));
  let seen = 0;
  for (let value = 0; value < counts.length; value++) {
    seen += counts[value];
    if (seen >= wanted) return value;
  }
  return Math.max(0, counts.length - 1);
}

/** Enough decimals that the ends of an interval differ. */
export function decimalsFor([low, high]: Interval, least = 1): number {
  const needed = high > low ? Math.ceil(-Math.log10((high - low) / 3)) : least;
  return Math.min(10, Math.max(least, needed));
}
