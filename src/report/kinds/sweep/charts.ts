import { variedOptions } from '../../../experiments/sweep/effects.js';
import { worstFor } from '../../../experiments/variants/ranking.js';
import type { Metric } from '../../../formats/constants.js';
import type { SweepResult } from '../../../formats/results.js';
import type { Measured } from '../../../stats/jackknife.js';
import { type Chart, GREY, spanOf } from '../../charts/chart.js';
import { curveSpec } from '../../charts/curve.js';
import { type IntervalRow, intervalSpec } from '../../charts/intervals.js';
import { lookOf } from '../../charts/key.js';
import { type Dots, scatterSpec } from '../../charts/scatter.js';
import { conditionNoun } from '../../conditions.js';
import { count, plural } from '../../figures.js';
import { changeUnit, isAboutFairness, METRICS, measuredText, metricTitle } from '../../metrics.js';
import { light } from '../../theme.js';
import { changeText, effectsIn } from './effects.js';
import { metricsByWeight, questionsIn, standingsIn } from './leaders.js';
import { disputesIn } from './pairs.js';
import { comparedIn, pairsIn, withAllSeats } from './variants.js';

/** More numbers than this make a curve. */
const MOST_LISTED_NUMBERS = 4;
/** Of dots in a list. More are left to the table. */
const MOST_DOTS = 40;
/** Of one option. */
const MOST_VALUES = 8;

/** Every variant, by the first two of its questions that were measured: fairness against skill, as a rule. */
function overview(result: SweepResult): Chart[] {
  const [along, up] = questionsIn(result)
    .slice(0, 2)
    .map(({ aim }) => aim.metric)
    .sort((a, b) => Number(isAboutFairness(b)) - Number(isAboutFairness(a)));
  const count = comparedIn(result).length;
  if (!up || count < 2) return [];
  const pairs = pairsIn(result);
  const isPlain = pairs.length === 1;
  const leaders = standingsIn(result).map(({ title, aim, ranked }, at) => ({
    name: title,
    variants: [worstFor(aim, ranked[0])],
    ...lookOf(at),
    // Colours then stand for the pairs.
    ...(!isPlain && { colour: light('ink') }),
  }));
  const base = { name: 'The base rules', variants: [result.base], ...lookOf(Math.max(3, leaders.length)) };
  const crowds = pairs.map(
    ({ name, variants }, at): Dots => ({
      name: isPlain ? `All ${plural(count, 'variant')}` : name,
      variants: variants.map(({ metrics }) => metrics),
      ...(isPlain ? { colour: GREY, shape: 'circle' } : lookOf(at)),
    }),
  );
  const isUsual = isAboutFairness(along) && up === 'skillGap';
  return [
    {
      title: isUsual
        ? 'Fairness against skill'
        : `${METRICS[along].title} against ${METRICS[up].title.toLowerCase()}`,
      caption: `Each dot is a variant${isPlain ? '' : ` for one ${conditionNoun(result)}`}, and bars are 95% intervals.`,
      spec: scatterSpec({
        along,
        up,
        crowds,
        marked: isPlain && result.base[along] && result.base[up] ? [...leaders, base] : leaders,
      }),
    },
  ];
}

/** One for each pair. */
type Figures = (Measured | undefined)[];

function rowOf(label: string, metric: Metric, figures: Figures, isChange = true): IntervalRow {
  return {
    label,
    figure: figures.length === 1 ? figures[0] && measuredText(metric, figures[0], isChange) : undefined,
    spans: figures.map((figure) => figure && spanOf(figure, METRICS[metric].scale)),
  };
}

function changeSpec(result: SweepResult, rows: IntervalRow[], axis: string): Chart['spec'] {
  const series = result.levels ? pairsIn(result).map(({ name }) => name) : [];
  return intervalSpec(rows, axis, { guides: [0], series });
}

const cutText = (shown: unknown[], all: unknown[]): string =>
  shown.length < all.length ? ` Only ${shown.length} of ${count(all.length)} are drawn.` : '';

/** One metric in each variant: as a curve, if only one number varies. */
function variantChart(result: SweepResult, metric: Metric): Chart {
  const { title, scale } = METRICS[metric];
  const [option, other] = variedOptions(result);
  const all = comparedIn(result).flatMap(({ name, values, readings: [own] }) =>
    own?.[metric] ? { name, x: values[option], reading: own[metric] } : [],
  );
  const base = result.base[metric];
  const [height, meaning] = isAboutFairness(metric) ? [0, 'fair'] : [base?.value, 'the base rules'];
  const guides = height === undefined ? [] : [scale * height];
  const line = height === undefined ? '' : ` The dashed line is ${meaning}.`;
  if (other !== undefined) all.sort((a, b) => b.reading.value - a.reading.value);
  else if (all.length > MOST_LISTED_NUMBERS && all.every(({ x }) => typeof x === 'number')) {
    const points = all.map(({ x, reading }) => ({ x: Number(x), ...spanOf(reading, scale) }));
    const spec = curveSpec(points, [option, metricTitle(metric)], guides);
    return { title, caption: `The band is the 95% interval.${line}`, spec };
  }
  const rows = all.slice(0, MOST_DOTS).map(({ name, reading }) => rowOf(name, metric, [reading], false));
  const caption = `Bars are 95% intervals.${line}${cutText(rows, all)}`;
  return { title, caption, spec: intervalSpec(rows, metricTitle(metric), { guides }) };
}

/** Under each variant's name, every pair's change from the base rules. */
function pairChart(result: SweepResult, metric: Metric): Chart {
  const isDisputed = disputesIn(result);
  const all = comparedIn(result).map(({ name, values, readings }) => ({
    name,
    mark: isDisputed(values, metric) ? ' ≠' : '',
    changes: readings.map((own) => own?.[metric]?.difference),
  }));
  const most = Math.floor(MOST_DOTS / pairsIn(result).length);
  if (all.length > most) all.sort((a, b) => b.mark.length - a.mark.length);
  const rows = all.slice(0, most).map(({ name, mark, changes }) => rowOf(name + mark, metric, changes));
  return {
    title: `${METRICS[metric].title}, for each ${conditionNoun(result)}`,
    caption: `Bars are 95% intervals, and ≠ marks where the ${conditionNoun(result)}s disagree beyond chance.${cutText(rows, all)}`,
    spec: changeSpec(result, rows, `Change from the base rules (${changeUnit(metric)})`),
  };
}

/** Evenly, with both ends. */
const thinned = <T>(all: T[], most: number): T[] =>
  all.length <= most
    ? all
    : Array.from({ length: most }, (_, at) => all[Math.round((at * (all.length - 1)) / (most - 1))]);

function effectChart(result: SweepResult, metric: Metric): Chart {
  const pairs = pairsIn(result);
  const byPair = pairs.map(({ effects = [] }) => new Map(effects.map((one) => [changeText(one), one])));
  const all = [...new Map(byPair.flatMap((effects) => [...effects])).values()];
  const effectsOf = (option: string): string[] => all.filter((one) => one.option === option).map(changeText);
  const figuresOf = (label: string): Figures => byPair.map((effects) => effects.get(label)?.metrics[metric]);
  const rows = Object.keys(result.vary)
    .flatMap((option) => thinned(effectsOf(option), MOST_VALUES))
    .map((label) => rowOf(label, metric, figuresOf(label)));
  const skipped = pairs.some((pair) => pair.skipped.length > 0) ? ', where they allow all its values' : '';
  return {
    title: `${METRICS[metric].title}: what each option does`,
    caption: `Averaged over the other options${skipped}, with 95% intervals.${cutText(rows, all)}`,
    spec: changeSpec(result, rows, `Average change (${changeUnit(metric)})`),
  };
}

export function sweepCharts(measured: SweepResult): Chart[] {
  if (comparedIn(measured).length === 0) return [];
  const result = withAllSeats(measured);
  const draw = (metric: Metric): Chart =>
    result.levels ? pairChart(measured, metric) : variantChart(result, metric);
  const whole = overview(result);
  if (variedOptions(result).length <= 1) {
    // With one option, its own chart says more than the overview.
    const charts = metricsByWeight(result.levels ? measured : result)
      .flat()
      .map(draw);
    return charts.toSpliced(1, 0, ...whole);
  }
  // Effects and differences are known only for what was measured.
  const [main, others] = metricsByWeight(measured);
  const drawn = result.levels ? main : main.slice(0, whole.length > 0 ? 0 : 1);
  const averaged = effectsIn(result).length > 0 ? [...main, ...others] : [];
  return [...whole, ...drawn.map(draw), ...averaged.map((metric) => effectChart(measured, metric))];
}
