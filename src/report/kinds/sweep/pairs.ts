// A sweep with several pairs or table sizes: where they disagree, and what they skipped.

import type { Values } from '../../../engine/input/settings.js';
import type { Metric } from '../../../formats/constants.js';
import type { PairResult, SweepResult } from '../../../formats/results.js';
import { differenceOf, sideOf } from '../../../stats/findings.js';
import { type Measured, marginOf } from '../../../stats/jackknife.js';
import { conditionNoun } from '../../conditions.js';
import { plural, someOf } from '../../figures.js';
import { METRICS, measuredText, valuesText } from '../../metrics.js';
import { skippedFacts } from '../grid.js';
import { areOfBase, type Compared, comparedIn, pairsIn, widthIn } from './variants.js';

const MOST_TOLD = 3;

interface Change extends Measured {
  name: string;
}

interface Disagreement {
  values: Values;
  metric: Metric;
  /** Two pairs' changes from the base rules, which differ clearly. */
  high: Change;
  low: Change;
  /** One is clearly a rise, and the other clearly a fall. */
  isOpposite: boolean;
}

/** Opposite findings first, and those about skill before others. */
export function disagreementsIn(result: SweepResult): Disagreement[] {
  const names = pairsIn(result).map(({ name }) => name);
  // Minutes are turns in another unit.
  const metrics = result.metrics.filter((one) => one !== 'meanTurns' || !result.metrics.includes('minutes'));
  const cells = comparedIn(result).flatMap(({ values, readings }) =>
    metrics.map((metric) => {
      const changes = readings.flatMap((own, at) => {
        const difference = own?.[metric]?.difference;
        return difference ? { ...difference, name: names[at] } : [];
      });
      changes.sort((a, b) => b.value - a.value);
      const couples = changes.flatMap((high, at) =>
        changes.slice(at + 1).map((low) => ({ values, metric, high, low, gap: differenceOf(high, low) })),
      );
      return couples.sort((a, b) => b.gap.interval[0] - a.gap.interval[0]);
    }),
  );
  const width = widthIn(result, cells.flat().filter(({ gap }) => marginOf(gap) > 0).length);
  const found = cells.flatMap((couples) => {
    const clear = couples.find(({ gap }) => sideOf(gap, width) > 0);
    if (!clear) return [];
    const { values, metric, high, low } = clear;
    return { values, metric, high, low, isOpposite: sideOf(high, width) > 0 && sideOf(low, width) < 0 };
  });
  const weight = ({ isOpposite, metric }: Disagreement): number =>
    2 * Number(isOpposite) + Number(metric === 'skillGap');
  return found.sort((a, b) => weight(b) - weight(a));
}

export function disagreementText({ values, metric, high, low, isOpposite }: Disagreement): string {
  const { title, unit } = METRICS[metric];
  const [up, down] = [high, low].map((change) => `${change.name} (${measuredText(metric, change, true)})`);
  const finding = isOpposite
    ? `rises for ${up}, but falls for ${down}`
    : `changes differently for ${up} and for ${down}`;
  return `With ${valuesText(values)}, ${title.toLowerCase()}, in ${unit}, ${finding}.`;
}

const isBase = ({ readings }: Compared): boolean => readings.every((own) => !own || areOfBase(own));

export function pairsVerdict(result: SweepResult): string {
  const noun = conditionNoun(result);
  const changed = comparedIn(result).filter((variant) => !isBase(variant));
  const compared = changed.filter(
    ({ readings }) => readings.filter((own) => own?.[result.metrics[0]]?.difference).length > 1,
  );
  if (compared.length === 0)
    return `No change was played by two ${noun}s, so the ${noun}s cannot be compared.`;
  const found = disagreementsIn(result);
  const disputed = new Set(found.map(({ values }) => values)).size;
  const more = found.length - MOST_TOLD;
  const gaps = changed.flatMap(({ readings, values }) =>
    readings.includes(undefined) ? valuesText(values) : [],
  );
  return [
    disputed > 0
      ? `The ${noun}s disagree on ${plural(disputed, 'variant')}.`
      : `No change clearly affects one ${noun} differently from another (${plural(compared.length, 'change')} compared). More --games may show a small difference.`,
    ...found.slice(0, MOST_TOLD).map(disagreementText),
    ...(more > 0 ? [`There ${more === 1 ? 'is' : 'are'} ${more} more.`] : []),
    ...(gaps.length > 0 ? [`Not every ${noun} played ${someOf(gaps, MOST_TOLD)}.`] : []),
  ].join('\n');
}

/** What every pair skipped is said once. */
export function skippedIn(result: SweepResult): string[] {
  const pairs = pairsIn(result);
  const skippedBy = pairs.map(({ skipped }) => new Set(skipped.map(({ values }) => valuesText(values))));
  const isShared = ({ values }: PairResult['skipped'][number]): boolean =>
    skippedBy.every((own) => own.has(valuesText(values)));
  return [
    ...skippedFacts({ skipped: result.skipped.filter(isShared) }),
    ...pairs.flatMap(({ name, skipped }) =>
      skippedFacts({ skipped: skipped.filter((one) => !isShared(one)) }, name),
    ),
  ];
}

/** Finds the pairs' disagreement on a variant's metric. */
type Finder = (values: Values, metric: Metric) => Disagreement | undefined;

export function disputesIn(result: SweepResult): Finder {
  const keyOf = (values: Values, metric: Metric): string => `${metric} ${valuesText(values)}`;
  const found = new Map(disagreementsIn(result).map((one) => [keyOf(one.values, one.metric), one]));
  return (values, metric) => found.get(keyOf(values, metric));
}
