// A sweep's table, which `sorter.ts` sorts and filters. Without a script it has every row, in the order of the first question.
import { variedOptions } from '../../experiments/sweep/effects.js';
import type { Metric } from '../../formats/constants.js';
import type { Readings, SweepResult } from '../../formats/results.js';
import { count } from '../figures.js';
import { type Standing, standingsIn } from '../kinds/sweep-leaders.js';
import { disagreementsIn } from '../kinds/sweep-levels.js';
import { comparedIn, levelsIn, tellingMetrics, withAllSeats } from '../kinds/sweep-variants.js';
import { definitionOf, METRICS, measuredText } from '../metrics.js';
import { each, escaped, textHtml } from './markup.js';
import { scrollingTable } from './table.js';

export const VARIANTS_TITLE = 'Every variant';

interface Filter {
  name: string;
  choices: string[];
}

interface VariantRow {
  name: string;
  badges: string[];
  readings: Readings;
  disputed: Metric[];
  /** By filter, the indices of the choices that keep the row. */
  choices: number[][];
}

/** A seat's advantage sorts by its size, since the fairest is nearest to zero. */
function keyOf(metric: Metric, readings: Readings): number {
  const value = readings[metric]?.value ?? 0;
  return metric === 'seatAdvantage' ? Math.abs(value) : value;
}

function cellHtml(metric: Metric, { readings, disputed }: VariantRow): string {
  const reading = readings[metric];
  if (!reading) return '<td data-key="0">';
  const change = reading.difference
    ? `<small>(${measuredText(metric, reading.difference, true)})</small>`
    : '';
  const mark = disputed.includes(metric) ? '≠ ' : '';
  return `<td data-key="${Number(keyOf(metric, readings).toPrecision(6))}">${mark}${measuredText(metric, reading)}${change}`;
}

/** End tags are left out, to keep a large page small. */
function rowHtml(metrics: Metric[], row: VariantRow): string {
  const tags = row.choices
    .flatMap((indices, filter) => indices.map((index) => `${filter}:${index}`))
    .join(' ');
  const badges = row.badges.map((badge) => `<mark>${escaped(badge)}</mark> `).join('');
  return `<tr data-tags="${tags}"><th scope="row">${badges}${textHtml(row.name)}${metrics.map((metric) => cellHtml(metric, row)).join('')}`;
}

const filterHtml = ({ name, choices }: Filter, filter: number): string =>
  `<label>${textHtml(name)}<select><option value="">any</option>${choices.map((choice, at) => `<option value="${filter}:${at}">${escaped(choice)}</option>`).join('')}</select></label>`;

function rowsOf(result: SweepResult, standings: Standing[]): [Filter[], VariantRow[]] {
  const options = variedOptions(result);
  const levels = levelsIn(result);
  const levelWith = standings.map(({ best, level }) => new Set([best, ...level].map(({ values }) => values)));
  const disputes = new Map<object, Metric[]>();
  for (const { values, metric } of disagreementsIn(result))
    disputes.set(values, [...(disputes.get(values) ?? []), metric]);
  const indices = options.map((option) => new Map(result.vary[option].map((value, at) => [value, at])));
  const whose = (level: number): string => (result.levels ? `, for ${levels[level].name}` : '');
  const filters = [
    { name: 'Pair', choices: result.levels ? levels.map(({ name }) => name) : [] },
    { name: 'Level with', choices: standings.map(({ title }) => title) },
    ...options.map((name) => ({ name, choices: result.vary[name].map(String) })),
  ];
  const bases = levels.map(({ base }, level) => ({
    name: `The base rules${whose(level)}`,
    badges: [],
    readings: base,
    disputed: [],
    choices: [[level]],
  }));
  const variants = comparedIn(result).flatMap(({ name, values, readings }) =>
    readings.flatMap((own, level): VariantRow[] => {
      if (!own) return [];
      const choices = [
        [level],
        levelWith.flatMap((all, at) => (all.has(values) ? at : [])),
        ...options.map((option, at) => [indices[at].get(values[option]) ?? 0]),
      ];
      const badges = standings.flatMap(({ title, best }) => (best.values === values ? title : []));
      return [
        {
          name: `${name}${whose(level)}`,
          badges,
          readings: own,
          disputed: disputes.get(values) ?? [],
          choices,
        },
      ];
    }),
  );
  const [{ aim }] = standings.length > 0 ? standings : [{ aim: undefined }];
  const sign = aim?.goal === 'largest' ? -1 : 1;
  if (aim) variants.sort((a, b) => sign * (keyOf(aim.metric, a.readings) - keyOf(aim.metric, b.readings)));
  return [filters, [...bases, ...variants]];
}

export function variantsHtml(measured: SweepResult): string {
  const result = withAllSeats(measured);
  const standings = standingsIn(result);
  const [filters, rows] = rowsOf(result, standings);
  const telling = tellingMetrics(result);
  // The questions' own columns first, since a phone shows few.
  const metrics = [...new Set([...standings.map(({ aim }) => aim.metric), ...telling])];
  const zeros = result.metrics.filter((metric) => !telling.includes(metric));
  const order = standings[0]?.aim.goal === 'largest' ? 'descending' : 'ascending';
  const head = metrics.map(
    (metric, at) =>
      `<th${at === 0 && standings.length > 0 ? ` aria-sort="${order}"` : ''}><span>${METRICS[metric].title}<small>${METRICS[metric].unit}</small></span></th>`,
  );
  const size = metrics.includes('seatAdvantage')
    ? ' First-seat advantage sorts by its distance from fair.'
    : '';
  return `<div class="variants" data-bases="${levelsIn(result).length}">
<div class="filters" hidden>${each(filters, (filter, at) => (filter.choices.length > 0 ? filterHtml(filter, at) : ''))}</div>
${scrollingTable(
  VARIANTS_TITLE,
  rows.map(({ name }) => name),
  ['<th>Variant</th>', ...head],
  each(rows, (row) => rowHtml(metrics, row)),
)}
<p class="shown"><span role="status">${count(rows.length - levelsIn(result).length)} rows.</span> <button type="button" hidden>Show more</button></p>
</div>
<ul class="aside">
${each(metrics, (metric) => `<li>${escaped(definitionOf(result, metric))}</li>`)}
${each(zeros, (metric) => `<li>${escaped(definitionOf(result, metric))} It is zero in every variant.</li>`)}
<li>± is a 95% margin. In brackets is the difference from the base rules.${size}</li>
</ul>`;
}
