import { flatRules, nearestPreset } from '../../engine/rules.js';
import type { Metric } from '../../formats/constants.js';
import type { SweepResult } from '../../formats/results.js';
import type { Value } from '../../input/settings.js';
import { isPlayerOption, LETTERS } from '../../sim/flags.js';
import { count } from '../figures.js';
import { METRICS, metricTitle, valuesText } from '../metrics.js';
import { type Chart, COLOURS, guide, type Layer, quantity, shorten, spanOf, WIDTH } from './chart.js';
import { levelCharts } from './sweep-levels.js';

const MOST_CURVES = 6;
/** On one curve. Beyond it they would merge, so the intervals become a band. */
const MOST_DOTS = 24;

interface Panel {
  /** The option along the horizontal axis, and the one that has a curve for each value. */
  along: string;
  across?: string;
  variants: SweepResult['variants'];
}

function baseValue({ rules, preset, players }: SweepResult, key: string): unknown {
  if (key === 'preset') return nearestPreset(rules, preset).preset;
  return isPlayerOption(key)
    ? players[LETTERS.indexOf(key[0] as 'a')]?.options[key.slice(2)]
    : flatRules(rules)[key];
}

/** The whole grid if one plot holds it. Otherwise a cut along each option, through the variant nearest the base. */
function panelsOf(result: SweepResult): { panels: Panel[]; note: string } {
  const { vary, variants } = result;
  const isNumeric = (key: string): number => Number(typeof vary[key][0] === 'number');
  const all = Object.keys(vary).sort(
    (a, b) => vary[b].length - vary[a].length || isNumeric(b) - isNumeric(a),
  );
  const keys = all.filter((key, at) => at === 0 || vary[key].length > 1);
  if (keys.length === 1 || (keys.length === 2 && vary[keys[1]].length <= MOST_CURVES))
    return { panels: [{ along: keys[0], across: keys[1], variants }], note: '' };
  const likeness = ({ values }: Panel['variants'][number]): number =>
    keys.filter((key) => values[key] === baseValue(result, key)).length;
  const centre = variants.reduce((best, next) => (likeness(next) > likeness(best) ? next : best)).values;
  const panels = keys.map((along) => ({
    along,
    variants: variants.filter(({ values }) =>
      keys.every((key) => key === along || values[key] === centre[key]),
    ),
  }));
  const drawn = new Set(panels.flatMap((panel) => panel.variants)).size;
  return {
    panels,
    note: ` Each plot varies one option from ${valuesText(centre)}, so ${count(drawn)} of the ${count(variants.length)} variants are drawn. The CSV has all.`,
  };
}

function horizontal(key: string, values: Value[]) {
  if (values.some((value) => typeof value !== 'number')) {
    const isCrowded = values.join('  ').length > 40;
    const axis = { labelAngle: isCrowded ? -40 : 0, labelOverlap: true, labelLimit: 100 };
    return { field: 'x', type: 'ordinal', title: key, sort: null, axis } as const;
  }
  const numbers = values as number[];
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const isFew = numbers.length <= 12;
  const type = isFew && least > 0 && most >= 16 * least ? 'log' : 'linear';
  return {
    ...quantity('x', type === 'log' ? `${key} (log scale)` : key),
    scale: { type, zero: false, nice: false, padding: 16 },
    axis: { grid: false, format: ',~r', ...(isFew && { values: numbers }) },
  } as const;
}

function panelSpec(
  { vary, base }: SweepResult,
  metric: Metric,
  { along, across, variants }: Panel,
): { layer: Layer[] } {
  const { scale } = METRICS[metric];
  const x = horizontal(along, vary[along]);
  const isDense = vary[along].length > MOST_DOTS && x.type === 'quantitative';
  const curves = across ? vary[across] : [];
  const data = {
    values: variants.flatMap(({ values, metrics: { [metric]: reading } }) => {
      if (!reading) return [];
      const curve = across ? shorten(`${across}=${values[across]}`, 48) : '';
      return {
        x: x.type === 'ordinal' ? String(values[along]) : values[along],
        curve,
        // Curves stand a little apart, or their intervals would hide each other.
        shift: across && !isDense ? 4 * (curves.indexOf(values[across]) - (curves.length - 1) / 2) : 0,
        ...spanOf(reading, scale),
      };
    }),
  };
  const longest = data.values.reduce((most, point) => Math.max(most, point.curve.length), 0);
  const curve = {
    field: 'curve',
    type: 'nominal',
    title: null,
    sort: null,
    legend: { columns: Math.max(1, Math.floor(44 / (4 + longest))), labelLimit: WIDTH },
  } as const;
  const color = across ? curve : { value: COLOURS[0] };
  const y = quantity('value', metricTitle(metric));
  const xOffset = { expr: 'datum.shift' };
  const layer: Layer[] = [
    {
      data,
      mark: isDense ? { type: 'area', opacity: 0.25 } : { type: 'rule', xOffset, strokeWidth: 1.5 },
      encoding: { x, y: quantity('low'), y2: { field: 'high' }, color },
    },
    {
      data,
      // Nothing lies between two choices, so their line only leads the eye.
      mark: { type: 'line', xOffset, strokeWidth: 1.5, opacity: x.type === 'ordinal' ? 0.3 : 1 },
      encoding: { x, y, color },
    },
  ];
  if (!isDense || data.values.length <= MOST_DOTS)
    layer.push({
      data,
      mark: { type: 'point', xOffset, filled: true, size: 55, opacity: 1 },
      encoding: { x, y, color, ...(across && { shape: curve }) },
    });
  return { layer: base[metric] ? [guide('y', scale * base[metric].value), ...layer] : layer };
}

export function sweepCharts(result: SweepResult): Chart[] {
  if (result.levels) return levelCharts(result);
  if (result.variants.length === 0) return [];
  const { panels, note } = panelsOf(result);
  // The verdict is about the skill gap, so that leads.
  const metrics = result.metrics.toSorted((a, b) => Number(b === 'skillGap') - Number(a === 'skillGap'));
  const height = panels.length > 1 ? 150 : 200;
  return metrics.map((metric) => ({
    title: METRICS[metric].title,
    caption: `95% intervals. The dashed line is the base rules.${note}`,
    spec: {
      vconcat: panels.map((panel) => ({ width: WIDTH, height, ...panelSpec(result, metric, panel) })),
      resolve: { scale: { y: 'shared' } },
    },
  }));
}
