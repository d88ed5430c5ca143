import { isBySize, type Rated, worstFor } from '../../experiments/variants/ranking.js';
import type { Metric } from '../../formats/constants.js';
import type { TuneRulesResult } from '../../formats/results.js';
import { count } from '../figures.js';
import { definitionOf, isZeroIn, METRICS, measuredText, metricTitle, valuesText } from '../metrics.js';
import { type Chart, GREY, spanOf } from './chart.js';
import { intervalSpec } from './intervals.js';
import { lookOf } from './key.js';
import { scatterSpec } from './scatter.js';

/** The rest lie far off, and would squeeze the finalists into a corner. */
const MOST_RACED = 30;

function limitsOf({ aims }: TuneRulesResult, metric: Metric): number[] {
  return aims
    .filter((aim) => aim.metric === metric)
    .flatMap((aim) => [aim.min, aim.max, isBySize(aim) ? aim.max && -aim.max : undefined])
    .flatMap((limit) => (limit === undefined ? [] : METRICS[metric].scale * limit));
}

function tradeOff(result: TuneRulesResult, up: Metric, along: Metric): Chart {
  const { candidates, finalists } = result;
  const longest = candidates.toSorted((a, b) => b.games - a.games).slice(0, MOST_RACED);
  const which =
    longest.length < candidates.length
      ? `The ${longest.length} of ${count(candidates.length)} that raced longest`
      : 'All that raced';
  const raced = {
    name: `${which}, on fewer games`,
    variants: longest.map(({ metrics }) => metrics),
    colour: GREY,
    shape: 'circle',
  };
  const marked = finalists.map(({ values, metrics }, at) => ({
    name: `${at + 1}. ${valuesText(values)}`,
    variants: [metrics],
    ...lookOf(at),
  }));
  const limits = { x: limitsOf(result, along), y: limitsOf(result, up) };
  const dashes = limits.x.length + limits.y.length > 0 ? " Dashed lines are the aims' limits." : '';
  return {
    title: `${METRICS[up].title} against ${METRICS[along].title.toLowerCase()}`,
    caption: `The finalists are on fresh deals, with 95% intervals.${dashes} ${definitionOf(result, up)} ${definitionOf(result, along)}`,
    spec: scatterSpec({ along, up, crowds: candidates.length > 0 ? [raced] : [], marked, limits }),
  };
}

/** The finalists. If the race was cut short, the candidates that went furthest. */
function finalChart(result: TuneRulesResult, metric: Metric): Chart {
  const isConfirmed = result.finalists.length > 0;
  const shown = isConfirmed
    ? result.finalists
    : result.candidates.toSorted((a, b) => b.games - a.games).slice(0, 10);
  const rows = shown.flatMap(({ values, metrics: { [metric]: reading } }, at) => {
    if (!reading) return [];
    const label = `${isConfirmed ? `${at + 1}. ` : ''}${valuesText(values)}`;
    return {
      label,
      figure: measuredText(metric, reading),
      spans: [spanOf(reading, METRICS[metric].scale)],
    };
  });
  const limits = limitsOf(result, metric);
  const source = isConfirmed ? 'On fresh deals' : 'Up to ten that raced longest, unconfirmed';
  return {
    title: `${METRICS[metric].title} of the ${isConfirmed ? 'finalists' : 'candidates'}`,
    caption: `${definitionOf(result, metric)} ${source}, with 95% intervals.${limits.length > 0 ? " Dashed lines are the aims' limits." : ''}`,
    spec: intervalSpec(rows, metricTitle(metric), { guides: limits }),
  };
}

/** With several pairs, a metric that has an aim is drawn for the pair that does worst on it. */
function atWorst(result: TuneRulesResult): TuneRulesResult {
  const worst = <R extends Rated>(rated: R): R => {
    const aimed = result.aims.map((aim) => [aim.metric, worstFor(aim, rated)[aim.metric]]);
    return { ...rated, metrics: { ...rated.metrics, ...Object.fromEntries(aimed) } };
  };
  return { ...result, candidates: result.candidates.map(worst), finalists: result.finalists.map(worst) };
}

export function tuneRulesCharts(result: TuneRulesResult): Chart[] {
  if (!result.pairs) return chartsOf(result);
  const note =
    'A metric with an aim is that of the pair that does worst on it, and any other that of the first pair.';
  return chartsOf(atWorst(result)).map((chart) => ({ ...chart, caption: `${chart.caption} ${note}` }));
}

function chartsOf(result: TuneRulesResult): Chart[] {
  if (result.candidates.length + result.finalists.length === 0) return [];
  const goalsFirst = result.aims.toSorted((a, b) => Number(!a.goal) - Number(!b.goal));
  const all = [...result.candidates, ...result.finalists].map(({ metrics }) => metrics);
  const telling = (metrics: Metric[]): Metric[] =>
    [...new Set(metrics)].filter((metric) => !isZeroIn(metric, all));
  const aimed = telling(goalsFirst.map((aim) => aim.metric));
  const [first, ...others] = aimed.length > 1 ? aimed : telling([...aimed, ...result.metrics]);
  return [
    ...(result.finalists.length > 0 ? others : []).map((other) => tradeOff(result, first, other)),
    ...aimed.map((metric) => finalChart(result, metric)),
  ];
}
