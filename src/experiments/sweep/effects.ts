// What each option of a sweep does on average, and where options interact. Only variants that differ in nothing else
// are ever compared.
import { nearestPreset } from '../../engine/nearest-preset.js';
import { flatRules } from '../../engine/rules.js';
import { METRIC_NAMES, type Metric } from '../../formats/constants.js';
import type { GridResult, Interaction, PairResult } from '../../formats/results.js';
import { isPlayerOption, LETTERS } from '../../sim/flags.js';
import { around, GROUPS, jackknifeMargin, type Measured, marginOf, widthFor } from '../../stats/jackknife.js';
import { type Measures, metricsIn } from '../variants/measured.js';
import { isQuantile, type LeftOut } from '../variants/metrics.js';

export type SweepSetting = Pick<GridResult, 'rules' | 'preset' | 'players' | 'vary' | 'metrics'> & Measures;
type Row = PairResult['variants'][number] & { leftOut?: LeftOut };
/** `figures` and `groups` are in the order of `METRIC_NAMES`, since looking them up by name is slow in a wide sweep. */
type Variant = Row & { place: number; figures: Float64Array; groups: Float64Array[] };
/** The variants that were played, by their places. */
type Grid = Map<number, Variant>;
/** Two variants that differ in one option. */
type Change = Record<'after' | 'before', Variant>;
/** By the index of an option's value. */
type Grouped = Map<number, Change[]>;

interface Axis {
  option: string;
  values: GridResult['vary'][string];
  /** The index of the value that the others are compared with. */
  reference: number;
  /** How far apart in the grid two of its neighbouring values are. */
  stride: number;
}

function baseValue({ rules, preset, players }: SweepSetting, option: string): unknown {
  if (option === 'preset') return nearestPreset(rules, preset).preset;
  return isPlayerOption(option)
    ? players[LETTERS.indexOf(option[0] as 'a')]?.options[option.slice(2)]
    : flatRules(rules)[option];
}

export const variedOptions = ({ vary }: Pick<GridResult, 'vary'>): string[] =>
  Object.keys(vary).filter((option) => vary[option].length > 1);

/** Such a sweep asks how player A fares, so its skill gap stays A's lead, which may change sign along the way. */
export function isAboutPlayers(setting: Pick<GridResult, 'vary'>): boolean {
  const varied = variedOptions(setting);
  return (varied.length > 0 ? varied : Object.keys(setting.vary)).every(isPlayerOption);
}

/** How many interactions there could be, for one metric and lineup. */
export function possibleInteractions(setting: Pick<GridResult, 'vary'>): number {
  const sizes = variedOptions(setting)
    .map((option) => setting.vary[option].length)
    .sort((a, b) => a - b);
  return sizes
    .flatMap((size, at) => sizes.slice(at + 1).map((other) => ((size - 1) * other * (other - 1)) / 2))
    .reduce((sum, tests) => sum + tests, 0);
}

function meanOf(metric: Metric, changes: Change[]): number {
  const at = METRIC_NAMES.indexOf(metric);
  let sum = 0;
  for (const { after, before } of changes) sum += after.figures[at] - before.figures[at];
  return sum / changes.length;
}

/** A run that was cut short has fewer. With one or none, no margin comes from a jackknife. */
function fewestGroups(variants: Row[], metric: Metric): number {
  return variants.reduce((fewest, { leftOut }) => {
    const groups = leftOut?.[metric]?.figures.length ?? 0;
    return groups < 2 ? fewest : Math.min(fewest, groups);
  }, GROUPS);
}

/** Variants share their deals, so their errors do not average out. Without their groups, the worst is assumed. */
function marginFor(metric: Metric, changes: Change[]): number {
  const first = changes[0].after.leftOut?.[metric];
  if (!first) return worstMargin(metric, changes);
  const at = METRIC_NAMES.indexOf(metric);
  const sums = new Float64Array(first.figures.length);
  for (const { after, before } of changes) {
    const later = after.groups[at];
    const earlier = before.groups[at];
    if (later.length !== sums.length || earlier.length !== sums.length) return worstMargin(metric, changes);
    for (let group = 0; group < sums.length; group++) sums[group] += later[group] - earlier[group];
  }
  return Math.max(first.leastMargin, jackknifeMargin(Array.from(sums, (sum) => sum / changes.length)));
}

function worstMargin(metric: Metric, changes: Change[]): number {
  const marginIn = ({ metrics: { [metric]: reading } }: Variant): number => (reading ? marginOf(reading) : 0);
  const sum = changes.reduce((total, { after, before }) => total + marginIn(after) + marginIn(before), 0);
  return sum / changes.length;
}

const measure = (metric: Metric, changes: Change[]): Measured =>
  around(meanOf(metric, changes), marginFor(metric, changes));

function axesOf(setting: SweepSetting): Axis[] {
  let size = 1;
  return variedOptions(setting).map((option) => {
    const values = setting.vary[option];
    const reference = Math.max(0, values.indexOf(baseValue(setting, option) as never));
    const stride = size;
    size *= values.length;
    return { option, values, reference, stride };
  });
}

function gridOf(axes: Axis[], rows: Row[]): Grid {
  const steps = axes.map(({ values, stride }) => new Map(values.map((value, at) => [value, at * stride])));
  const placeOf = ({ values }: Row): number =>
    axes.reduce((sum, { option }, at) => sum + (steps[at].get(values[option]) ?? 0), 0);
  const variantOf = (row: Row): Variant => ({
    place: placeOf(row),
    figures: new Float64Array(METRIC_NAMES.map((metric) => row.metrics[metric]?.value ?? 0)),
    groups: METRIC_NAMES.map((metric) => new Float64Array(row.leftOut?.[metric]?.figures ?? [])),
    values: row.values,
    metrics: row.metrics,
    leftOut: row.leftOut,
  });
  return new Map(rows.map((row) => [placeOf(row), variantOf(row)]));
}

const indexOf = ({ place }: Variant, { stride, values }: Axis): number =>
  Math.floor(place / stride) % values.length;

/** The same but for one option, if it was played. */
const changed = (grid: Grid, variant: Variant, axis: Axis, index: number): Variant | undefined =>
  grid.get(variant.place + (index - indexOf(variant, axis)) * axis.stride);

function grouped(changes: Change[], axis: Axis): Grouped {
  const groups: Grouped = new Map();
  for (const change of changes) {
    const index = indexOf(change.after, axis);
    if (!groups.has(index)) groups.set(index, []);
    groups.get(index)?.push(change);
  }
  return groups;
}

/** If some settings of the other options allow every value, only those count, so that the values can be compared. */
function changesOf(grid: Grid, axis: Axis): Grouped {
  const changes = [...grid.values()].flatMap((after) => {
    const before = changed(grid, after, axis, axis.reference);
    return before && before !== after ? { after, before } : [];
  });
  const all = grouped(changes, axis);
  const allowed = new Map<Variant, number>();
  for (const { before } of changes) allowed.set(before, 1 + (allowed.get(before) ?? 0));
  const common = changes.filter(({ before }) => allowed.get(before) === all.size);
  return common.length > 0 ? grouped(common, axis) : all;
}

const changeOf = ({ option, values, reference }: Axis, index: number) => ({
  option,
  from: values[reference],
  to: values[index],
});

/** For each metric, the change of `axis` that depends most on `other`, if that is beyond `width` margins. */
function interactionsOf(
  grid: Grid,
  axis: Axis & { changes: Grouped },
  other: Axis,
  metrics: Metric[],
  width: number,
): Interaction[] {
  const targets = [...axis.changes].map(([to, changes]) => ({ to, groups: [...grouped(changes, other)] }));
  return metrics.flatMap((metric) => {
    const spans = targets.map(({ to, groups }) => {
      const means = groups
        .map(([index, changes]) => ({ index, changes, mean: meanOf(metric, changes) }))
        .sort((a, b) => a.mean - b.mean);
      return { to, low: means[0], high: means[means.length - 1] };
    });
    const [widest] = spans.sort((a, b) => b.high.mean - b.low.mean - (a.high.mean - a.low.mean));
    if (!widest || widest.low === widest.high) return [];
    const { to, low, high } = widest;
    const most: Change[] = [];
    const least: Change[] = [];
    for (const change of high.changes) {
      const after = changed(grid, change.after, other, low.index);
      const before = changed(grid, change.before, other, low.index);
      if (!after || !before) continue;
      most.push(change);
      least.push({ after, before });
    }
    if (most.length === 0) return [];
    const undone = least.map(({ after, before }) => ({ after: before, before: after }));
    const gap = measure(metric, [...most, ...undone]);
    if (gap.value <= width * marginOf(gap)) return [];
    return {
      ...changeOf(axis, to),
      other: other.option,
      metric,
      least: { otherValue: other.values[low.index], ...measure(metric, least) },
      most: { otherValue: other.values[high.index], ...measure(metric, most) },
      difference: gap,
    };
  });
}

/** Each change is from the base's value, or from the first if that was not tried. */
export function optionEffectsOf(
  setting: SweepSetting,
  rows: Row[],
): Required<Pick<PairResult, 'effects' | 'interactions'>> {
  const varied = axesOf(setting);
  const grid = gridOf(varied, rows);
  const axes = varied.map((axis) => ({ ...axis, changes: changesOf(grid, axis) }));
  const measured = metricsIn(setting);
  const effects = axes.flatMap((axis) =>
    [...axis.changes]
      .sort(([a], [b]) => a - b)
      .map(([to, changes]) => ({
        ...changeOf(axis, to),
        metrics: Object.fromEntries(measured.map((metric) => [metric, measure(metric, changes)])),
      })),
  );
  axes.sort((a, b) => a.values.length - b.values.length);
  const couples = axes.flatMap((axis, at) => axes.slice(at + 1).map((other) => [axis, other]));
  const metrics = setting.metrics.filter((metric) => !isQuantile(metric));
  const width = widthFor(possibleInteractions(setting), fewestGroups(rows, metrics[0]));
  const interactions = couples.flatMap(([axis, other]) => interactionsOf(grid, axis, other, metrics, width));
  return { effects, interactions };
}
