// What each option of a sweep does on average, and where options interact, in words and a table.
import { possibleInteractions } from '../../../experiments/sweep/effects.js';
import { isQuantile } from '../../../experiments/variants/metrics.js';
import type { Metric } from '../../../formats/constants.js';
import type { Interaction, OptionEffect, SweepResult } from '../../../formats/results.js';
import { differenceOf, sideOf } from '../../../stats/findings.js';
import { type Measured, marginOf } from '../../../stats/jackknife.js';
import type { DataTable } from '../../document.js';
import { changeUnit, METRICS, measuredText, metricTitle } from '../../metrics.js';
import { pairsIn, tellingMetrics, widthIn } from './variants.js';

const MOST_TOLD = 3;

export const changeText = ({ option, from, to }: Pick<OptionEffect, 'option' | 'from' | 'to'>): string =>
  `${option}: ${from} → ${to}`;

/** Those of all pairs. There are none unless several options vary. */
export const effectsIn = (result: SweepResult): (OptionEffect & { whose: string })[] =>
  pairsIn(result).flatMap(({ effects = [], whose }) => effects.map((one) => ({ ...one, whose })));

export const effectTable = (result: SweepResult, metrics: Metric[]): DataTable => ({
  title: `What each option does, averaged over the others${result.skipped.length > 0 ? ' where they allow all its values' : ''}`,
  head: ['Change', ...metrics.map(metricTitle)],
  rows: effectsIn(result).map((effect) => [
    `${changeText(effect)}${effect.whose}`,
    ...metrics.map((metric) =>
      effect.metrics[metric] ? measuredText(metric, effect.metrics[metric], true) : '',
    ),
  ]),
  textColumns: 1,
  isCharted: true,
});

const changeIn = (metric: Metric, change: Measured): string =>
  `${measuredText(metric, change, true)} ${changeUnit(metric)}`;

/** The largest first. Each list in the result allows only for its own metric and pair, and a report picks from them all. */
export function interactionLines(result: SweepResult, metric: Metric): string[] {
  const sizeOf = ({ least, most }: Interaction): number => most.value - least.value;
  const pairs = pairsIn(result);
  const lists = pairs.length * tellingMetrics(result).filter((one) => !isQuantile(one)).length;
  const width = widthIn(result, lists * possibleInteractions(result));
  return pairs
    .flatMap(({ interactions = [], whose }) => interactions.map((one) => ({ ...one, whose })))
    .filter((one) => one.metric === metric)
    .filter(({ least, most, difference = differenceOf(most, least) }) => sideOf(difference, width) > 0)
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, MOST_TOLD)
    .map(({ option, to, other, least, most, whose }) => {
      const [low, high] = [least, most].map(
        (end) => `${changeIn(metric, end)} with ${other}=${end.otherValue}`,
      );
      return `Options interact${whose}: ${option}=${to} changes the ${METRICS[metric].title.toLowerCase()} by ${low}, but by ${high}.`;
    });
}

/** The change that most surely moves a metric far. */
export function largestEffect(result: SweepResult, metric: Metric): string {
  const name = METRICS[metric].title.toLowerCase();
  const sureOf = (change: Measured): number => Math.abs(change.value) - marginOf(change);
  const effects = effectsIn(result);
  const width = widthIn(result, effects.length);
  const [largest] = effects
    .flatMap(({ metrics: { [metric]: change }, ...rest }) =>
      change && sideOf(change, width) !== 0 ? { ...rest, change } : [],
    )
    .sort((a, b) => sureOf(b.change) - sureOf(a.change));
  if (!largest) return `On average, no option clearly changes the ${name}.`;
  const { option, from, to, change } = largest;
  return `The clearest change in the ${name} is by ${option}: ${changeIn(metric, change)} on average, from ${from} to ${to}.`;
}
