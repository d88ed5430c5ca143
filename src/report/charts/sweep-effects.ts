import type { Metric } from '../../formats/constants.js';
import type { SweepResult } from '../../formats/results.js';
import { count } from '../figures.js';
import { changeText, interactionsIn } from '../kinds/sweep-effects.js';
import { effectsIn, levelsIn } from '../kinds/sweep-variants.js';
import { changeUnit, definitionOf, METRICS, measuredText } from '../metrics.js';
import { type Chart, spanOf } from './chart.js';
import { type IntervalRow, intervalSpec } from './intervals.js';

/** Of one option. */
const MOST_VALUES = 8;
const MOST_INTERACTIONS = 3;

/** Evenly, with both ends. */
const thinned = <T>(all: T[], most: number): T[] =>
  all.length <= most
    ? all
    : Array.from({ length: most }, (_, at) => all[Math.round((at * (all.length - 1)) / (most - 1))]);

export function effectChart(result: SweepResult, metric: Metric): Chart[] {
  const { title, scale } = METRICS[metric];
  const levels = levelsIn(result);
  const byLevel = levels.map(
    (level) => new Map(effectsIn(result, level).effects.map((one) => [changeText(one), one])),
  );
  const all = [...new Map(byLevel.flatMap((effects) => [...effects])).values()];
  const shown = Object.keys(result.vary).flatMap((option) =>
    thinned(
      all.filter((one) => one.option === option),
      MOST_VALUES,
    ),
  );
  const rows = shown.map((effect): IntervalRow => {
    const label = changeText(effect);
    const changes = byLevel.map((effects) => effects.get(label)?.metrics[metric]);
    const [only] = levels.length === 1 ? changes : [];
    return {
      label,
      figure: only && measuredText(metric, only, true),
      spans: changes.map((one) => one && spanOf(one, scale)),
    };
  });
  if (rows.length === 0) return [];
  const cut = shown.length < all.length ? ` Of an option with many values, ${MOST_VALUES} are drawn.` : '';
  const skipped = levels.some((level) => level.skipped.length > 0) ? ', where they allow all its values' : '';
  const series = levels.length > 1 ? levels.map(({ name }) => name) : [];
  return [
    {
      title,
      caption: `${definitionOf(result, metric)} Each change is averaged over the other options${skipped}, with its 95% interval.${cut}`,
      spec: intervalSpec(rows, `Average change (${changeUnit(metric)})`, { guides: [0], series }),
    },
  ];
}

/** For each metric that has any, the largest first. */
export function interactionCharts(result: SweepResult, metrics: Metric[]): Chart[] {
  return metrics.flatMap((metric) => {
    const { title, scale } = METRICS[metric];
    const all = interactionsIn(result, metric);
    if (all.length === 0) return [];
    const rows = all.slice(0, MOST_INTERACTIONS).flatMap((one) =>
      [one.least, one.most].map((end) => ({
        label: `${changeText(one)}, with ${one.other}=${end.otherValue}${one.whose}`,
        figure: measuredText(metric, end, true),
        spans: [spanOf(end, scale)],
      })),
    );
    const [{ option, other }] = all;
    const cut =
      all.length > MOST_INTERACTIONS
        ? ` These are the largest ${MOST_INTERACTIONS} of ${count(all.length)}.`
        : '';
    return {
      title: `${title}: what ${option} does depends on ${other}`,
      caption: `Each two rows are one change, where it does least and most. ${definitionOf(result, metric)} Bars are 95% intervals.${cut}`,
      spec: intervalSpec(rows, `Average change (${changeUnit(metric)})`, { guides: [0] }),
    };
  });
}
