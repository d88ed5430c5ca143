// A sweep with several pairs: the levels of skill side by side, and where they disagree.

import type { Values } from '../../engine/input/settings.js';
import type { Metric } from '../../formats/constants.js';
import type { Level, Reading, SweepResult } from '../../formats/results.js';
import { differenceOf, sideOf } from '../../stats/findings.js';
import { type Measured, marginOf } from '../../stats/jackknife.js';
import type { DataTable } from '../document.js';
import { plural } from '../figures.js';
import { METRICS, measuredText, metricTitle, readingText, skippedNotes, valuesText } from '../metrics.js';
import { areOfBase, type Compared, comparedIn, levelsIn, widthIn } from './sweep-variants.js';

const MOST_TOLD = 6;

interface Change extends Measured {
  name: string;
}

export interface Disagreement {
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
  const names = levelsIn(result).map(({ name }) => name);
  const cells = comparedIn(result).flatMap(({ values, readings }) =>
    result.metrics.map((metric) => {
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

function gapsIn(changed: Compared[]): string[] {
  const names = changed
    .filter(({ readings }) => readings.includes(undefined))
    .map(({ values }) => valuesText(values));
  const more = names.length > MOST_TOLD ? `; and ${names.length - MOST_TOLD} more` : '';
  return names.length > 0 ? [`Not every pair played ${names.slice(0, MOST_TOLD).join('; ')}${more}.`] : [];
}

export function levelsVerdict(result: SweepResult): string {
  const changed = comparedIn(result).filter((variant) => !isBase(variant));
  const compared = changed.filter(
    ({ readings }) => readings.filter((own) => own?.[result.metrics[0]]?.difference).length > 1,
  );
  if (compared.length === 0) return 'No change was played by two pairs, so the levels cannot be compared.';
  const found = disagreementsIn(result);
  if (found.length === 0)
    return [
      `The pairs agree, as far as these games can tell, on the ${plural(compared.length, 'change')} that more than one of them played.`,
      ...gapsIn(changed),
    ].join('\n');
  const variants = new Set(found.map(({ values }) => values)).size;
  const more = found.length - MOST_TOLD;
  return [
    `The pairs disagree on ${plural(variants, 'variant')}.`,
    ...found.slice(0, MOST_TOLD).map(disagreementText),
    ...(more > 0 ? [`The tables mark ${more} more with ≠.`] : []),
    ...gapsIn(changed),
  ].join('\n');
}

export function levelTables(result: SweepResult): DataTable[] {
  const keys = Object.keys(result.vary);
  const levels = levelsIn(result);
  const compared = comparedIn(result);
  const marked = new Set(
    disagreementsIn(result).map(({ values, metric }) => `${metric} ${valuesText(values)}`),
  );
  return result.metrics.map((metric) => {
    const cell = (reading: Reading | undefined): string => (reading ? readingText(metric, reading) : '-');
    return {
      title: metricTitle(metric),
      head: [...keys, ...levels.map(({ name }) => name), 'Disagree'],
      rows: [
        [
          ...keys.map((_, at) => (at === 0 ? 'base' : '')),
          ...levels.map(({ base }) => cell(base[metric])),
          '',
        ],
        ...compared.map(({ values, readings }) => [
          ...keys.map((key) => String(values[key])),
          ...readings.map((own) => cell(own?.[metric])),
          marked.has(`${metric} ${valuesText(values)}`) ? '≠' : '',
        ]),
      ],
      textColumns: keys.length,
    };
  });
}

export function levelNotes(result: SweepResult): string[] {
  const levels = levelsIn(result);
  const textsOf = ({ skipped }: Level): Set<string> =>
    new Set(skipped.map(({ values }) => valuesText(values)));
  const skippedBy = levels.map(textsOf);
  const isShared = ({ values }: Level['skipped'][number]): boolean =>
    skippedBy.every((own) => own.has(valuesText(values)));
  return [
    "≠ marks where two pairs' differences are further apart than chance puts any among so many.",
    ...skippedNotes({ skipped: result.skipped.filter(isShared) }),
    ...levels.flatMap(({ name, skipped }) =>
      skippedNotes({ skipped: skipped.filter((one) => !isShared(one)) }, name),
    ),
  ];
}
