// A sweep's table: a row for each variant and pair, under those of the base rules.
import type { Values } from '../../../engine/input/settings.js';
import { variedOptions } from '../../../experiments/sweep/effects.js';
import type { Metric } from '../../../formats/constants.js';
import type { Reading, SweepResult } from '../../../formats/results.js';
import { conditionTitle } from '../../conditions.js';
import type { Cell, DataTable, Tag } from '../../document.js';
import { measuredText, metricTitle } from '../../metrics.js';
import type { Standing } from './leaders.js';
import { disputesIn } from './pairs.js';
import { type Compared, pairsIn } from './variants.js';

function cellOf(metric: Metric, reading: Reading | undefined, marks = ''): Cell {
  if (!reading) return '';
  return {
    text: `${marks} ${measuredText(metric, reading)}`.trim(),
    aside: reading.difference && measuredText(metric, reading.difference, true),
    // The fairest is nearest to zero.
    key: metric === 'seatAdvantage' ? Math.abs(reading.value) : reading.value,
  };
}

export function variantTable(
  result: SweepResult,
  standings: Standing[],
  variants: Compared[],
  metrics: Metric[],
): DataTable {
  const options = Object.keys(result.vary);
  const varied = variedOptions(result);
  const pairs = pairsIn(result);
  const isDisputed = disputesIn(result);
  const tops = standings.map(({ ranked, tied }) => new Set([ranked[0], ...tied].map(({ values }) => values)));
  const ledBy = (values: Values): Standing[] => standings.filter((_, at) => tops[at].has(values));
  const marksOf = (values: Values, metric: Metric): string =>
    (ledBy(values).some(({ aim, tied }) => aim.metric === metric && tied.length > 0) ? '*' : '') +
    (isDisputed(values, metric) ? '≠' : '');
  const pairCell = (at: number): string[] => (result.levels ? [pairs[at].name] : []);
  const bases = pairs.map(({ base, whose }, at) => ({
    name: `The base rules${whose}`,
    tags: [],
    cells: [
      ...options.map((_, column) => (column === 0 ? 'base' : '')),
      ...pairCell(at),
      ...metrics.map((metric) => cellOf(metric, base[metric])),
    ],
  }));
  const played = variants.flatMap(({ name, values, readings }) =>
    readings.flatMap((own, at) => {
      if (!own) return [];
      const tags = [
        ...ledBy(values).map(({ title }): Tag => ['Tied with', title]),
        ...pairCell(at).map((pair): Tag => [conditionTitle(result), pair]),
        ...(varied.length > 0 ? varied : options).map((option): Tag => [option, String(values[option])]),
      ];
      const cells = [
        ...options.map((option) => String(values[option])),
        ...pairCell(at),
        ...metrics.map((metric) => cellOf(metric, own[metric], marksOf(values, metric))),
      ];
      return { name: name + pairs[at].whose, tags, cells };
    }),
  );
  const rows = [...bases, ...played];
  const named = [...options, ...(result.levels ? [conditionTitle(result)] : [])];
  return {
    head: [...named, ...metrics.map(metricTitle)],
    rows: rows.map(({ cells }) => cells),
    textColumns: named.length,
    names: { title: 'Variant', rows: rows.map(({ name }) => name), columns: named.length },
    tags: rows.map(({ tags }) => tags),
  };
}
