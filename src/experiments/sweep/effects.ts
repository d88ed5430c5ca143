// What each option of a sweep does on average, and where options interact. Only variants that differ in nothing else
// are ever compared.
import { flatRules, nearestPreset } from '../../engine/rules.js';
import type { Metric } from '../../formats/constants.js';
import type { GridResult, Interaction, Level, OptionEffect } from '../../formats/results.js';
import { isPlayerOption, LETTERS } from '../../sim/flags.js';
import { around, GROUPS, jackknifeMargin, type Measured, marginOf, widthFor } from '../../stats/jackknife.js';
import { isQuantile, type LeftOut } from '../variants/metrics.js';

export type SweepSetting = Pick<GridResult, 'rules' | 'preset' | 'players' | 'vary' | 'metrics'>;
type Variant = Level['variants'][number] & { leftOut?: LeftOut };
/** The variant after a change, and the one before. */
type Pair = [after: Variant, before: Variant];
/** By the index of an option's value, the changes to it from the reference. */
type Changes = Map<number, Pair[]>;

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

function meanOf(pairs: Pair[], figure: (variant: Variant) => number): number {
  let sum = 0;
  for (const [after, before] of pairs) sum += figure(after) - figure(before);
  return sum / pairs.length;
}

const valueFor = (metric: Metric) => (variant: Variant) => variant.metrics[metric]?.value ?? 0;

/** A run that was cut short has fewer. With one or none, no margin comes from a jackknife. */
function fewestGroups(variants: Variant[], metric: Metric): number {
  return variants.reduce((fewest, { leftOut }) => {
    const groups = leftOut?.[metric]?.figures.length ?? 0;
    return groups < 2 ? fewest : Math.min(fewest, groups);
  }, GROUPS);
}

/** Variants share their deals, so their errors do not average out. Without their groups, the worst is assumed. */
function marginFor(metric: Metric, pairs: Pair[]): number {
  const variants = pairs.flat();
  const first = variants[0].leftOut?.[metric];
  if (!first || variants.some(({ leftOut }) => leftOut?.[metric]?.figures.length !== first.figures.length)) {
    const margins = variants.map(({ metrics: { [metric]: reading } }) => (reading ? marginOf(reading) : 0));
    return margins.reduce((sum, margin) => sum + margin) / pairs.length;
  }
  const means = first.figures.map((_, group) =>
    meanOf(pairs, ({ leftOut }) => leftOut?.[metric]?.figures[group] ?? 0),
  );
  return Math.max(first.leastMargin, jackknifeMargin(means));
}

const measure = (metric: Metric, pairs: Pair[]): Measured =>
  around(meanOf(pairs, valueFor(metric)), marginFor(metric, pairs));

class Grid {
  readonly axes: Axis[];
  private readonly places = new Map<Variant, number>();
  private readonly byPlace = new Map<number, Variant>();
  private readonly changes: Map<Axis, Changes>;

  constructor(setting: SweepSetting, variants: Variant[]) {
    let size = 1;
    this.axes = variedOptions(setting).map((option) => {
      const values = setting.vary[option];
      const reference = Math.max(0, values.indexOf(baseValue(setting, option) as never));
      const stride = size;
      size *= values.length;
      return { option, values, reference, stride };
    });
    const indices = this.axes.map(({ values }) => new Map(values.map((value, at) => [value, at])));
    for (const variant of variants) {
      const place = this.axes.reduce(
        (sum, { option, stride }, at) => sum + stride * (indices[at].get(variant.values[option]) ?? 0),
        0,
      );
      this.places.set(variant, place);
      this.byPlace.set(place, variant);
    }
    this.changes = new Map(this.axes.map((axis) => [axis, this.findChanges(axis)]));
  }

  indexOf(variant: Variant, { stride, values }: Axis): number {
    return Math.floor((this.places.get(variant) as number) / stride) % values.length;
  }

  /** The same but for one option, if it was played. */
  changed(variant: Variant, axis: Axis, index: number): Variant | undefined {
    const steps = index - this.indexOf(variant, axis);
    return this.byPlace.get((this.places.get(variant) as number) + steps * axis.stride);
  }

  changesOf(axis: Axis): Changes {
    return this.changes.get(axis) as Changes;
  }

  /** If some settings of the other options allow every value, only those count, so that the values can be compared. */
  private findChanges(axis: Axis): Changes {
    const pairs = [...this.places.keys()].flatMap((after): Pair[] => {
      const before = this.changed(after, axis, axis.reference);
      return before && before !== after ? [[after, before]] : [];
    });
    const all = this.grouped(pairs, axis);
    const allowed = new Map<Variant, number>();
    for (const [, before] of pairs) allowed.set(before, 1 + (allowed.get(before) ?? 0));
    const common = pairs.filter(([, before]) => allowed.get(before) === all.size);
    return common.length > 0 ? this.grouped(common, axis) : all;
  }

  grouped(pairs: Pair[], axis: Axis): Map<number, Pair[]> {
    const groups = new Map<number, Pair[]>();
    for (const pair of pairs) {
      const index = this.indexOf(pair[0], axis);
      groups
        .set(index, groups.get(index) ?? [])
        .get(index)
        ?.push(pair);
    }
    return groups;
  }
}

const changeOf = ({ option, values, reference }: Axis, index: number) => ({
  option,
  from: values[reference],
  to: values[index],
});

/** For each metric, the change of `axis` that depends most on `other`, if that is beyond `width` margins. */
function interactionsOf(
  grid: Grid,
  axis: Axis,
  other: Axis,
  metrics: Metric[],
  width: number,
): Interaction[] {
  const changes = [...grid.changesOf(axis)].map(([to, pairs]) => ({
    to,
    groups: [...grid.grouped(pairs, other)],
  }));
  return metrics.flatMap((metric) => {
    const spans = changes.map(({ to, groups }) => {
      const means = groups
        .map(([index, pairs]) => ({ index, pairs, mean: meanOf(pairs, valueFor(metric)) }))
        .sort((a, b) => a.mean - b.mean);
      return { to, low: means[0], high: means[means.length - 1] };
    });
    const [widest] = spans.sort((a, b) => b.high.mean - b.low.mean - (a.high.mean - a.low.mean));
    if (!widest || widest.low === widest.high) return [];
    const { to, low, high } = widest;
    const both = high.pairs.flatMap((pair): [Pair, Pair][] => {
      const [after, before] = pair.map((variant) => grid.changed(variant, other, low.index));
      return after && before ? [[pair, [after, before]]] : [];
    });
    if (both.length === 0) return [];
    const [most, least] = [0, 1].map((side) => both.map((pairs) => pairs[side]));
    const gap = measure(metric, [...most, ...least.map(([after, before]): Pair => [before, after])]);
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
  variants: Variant[],
): Required<Pick<Level, 'effects' | 'interactions'>> {
  const grid = new Grid(setting, variants);
  const effects = grid.axes.flatMap((axis) =>
    [...grid.changesOf(axis)]
      .sort(([a], [b]) => a - b)
      .map(
        ([to, pairs]): OptionEffect => ({
          ...changeOf(axis, to),
          metrics: Object.fromEntries(setting.metrics.map((metric) => [metric, measure(metric, pairs)])),
        }),
      ),
  );
  const axes = grid.axes.toSorted((a, b) => a.values.length - b.values.length);
  const couples = axes.flatMap((axis, at) => axes.slice(at + 1).map((other) => [axis, other]));
  const metrics = setting.metrics.filter((metric) => !isQuantile(metric));
  const width = widthFor(possibleInteractions(setting), fewestGroups(variants, metrics[0]));
  const interactions = couples.flatMap(([axis, other]) => interactionsOf(grid, axis, other, metrics, width));
  return { effects, interactions };
}
