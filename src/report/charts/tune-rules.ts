import { type Rated, worstFor } from '../../experiments/ranking.js';
import type { Metric } from '../../formats/constants.js';
import type { Readings, TuneRulesResult } from '../../formats/results.js';
import { count } from '../figures.js';
import { METRICS, measuredText, metricTitle, valuesText } from '../metrics.js';
import {
  type Chart,
  COLOURS,
  GREY,
  guide,
  intervalSpec,
  type Layer,
  quantity,
  spanOf,
  WIDTH,
} from './chart.js';

const MOST_CANDIDATES = 500;

function limitsOf({ aims }: TuneRulesResult, metric: Metric): number[] {
  return (
    aims
      .filter((aim) => aim.metric === metric)
      .flatMap(({ min, max }) => [min, max])
      .flatMap((limit) => (typeof limit === 'number' ? METRICS[metric].scale * limit : []))
      // An aim limits the size of the seat advantage, whichever seat has it.
      .flatMap((limit) => (metric === 'seatAdvantage' ? [limit, -limit] : limit))
  );
}

function tradeOff(result: TuneRulesResult, up: Metric, along: Metric): Chart {
  const { candidates, finalists } = result;
  const pointOf = ({ metrics }: { metrics: Readings }, at: number): object[] => {
    if (!metrics[along] || !metrics[up]) return [];
    const x = spanOf(metrics[along], METRICS[along].scale);
    return [
      { x: x.value, left: x.low, right: x.high, ...spanOf(metrics[up], METRICS[up].scale), rank: at + 1 },
    ];
  };
  const raced = candidates.toSorted((a, b) => b.games - a.games).slice(0, MOST_CANDIDATES);
  const [x, y] = [quantity('x', metricTitle(along)), quantity('value', metricTitle(up))];
  const data = { values: finalists.flatMap(pointOf) };
  const bar = { type: 'rule', color: COLOURS[0] } as const;
  const layer: Layer[] = [
    ...limitsOf(result, along).map((limit) => guide('x', limit)),
    ...limitsOf(result, up).map((limit) => guide('y', limit)),
    {
      data: { values: raced.flatMap(pointOf) },
      mark: { type: 'point', size: 18, color: GREY, opacity: 0.5, strokeWidth: 1 },
      encoding: { x, y },
    },
    { data, mark: bar, encoding: { x: quantity('left'), x2: { field: 'right' }, y } },
    { data, mark: bar, encoding: { x, y: quantity('low'), y2: { field: 'high' } } },
    { data, mark: { type: 'circle', size: 60, opacity: 1 }, encoding: { x, y } },
    {
      data,
      mark: { type: 'text', dx: 8, dy: -8, fontWeight: 'bold' },
      encoding: { x, y, text: { field: 'rank' } },
    },
  ];
  const cut =
    raced.length < candidates.length
      ? ` Only the ${raced.length} of ${count(candidates.length)} that raced longest are drawn.`
      : '';
  return {
    title: `${METRICS[up].title} against ${METRICS[along].title.toLowerCase()}`,
    caption: `Blue dots are the finalists by rank, on fresh deals, with 95% intervals. Dashed lines, if any, are the aims' limits. Grey rings are the race's rougher figures.${cut}`,
    spec: { width: WIDTH, height: 260, layer },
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
      figure: measuredText(metric, reading).split(' ')[0],
      ...spanOf(reading, METRICS[metric].scale),
    };
  });
  const limits = limitsOf(result, metric);
  const source = isConfirmed ? 'On fresh deals' : 'Up to ten that raced longest, unconfirmed';
  return {
    title: `${METRICS[metric].title} of the ${isConfirmed ? 'finalists' : 'candidates'}`,
    caption: `${source}, with 95% intervals.${limits.length > 0 ? " Dashed lines are the aims' limits." : ''}`,
    spec: intervalSpec(rows, metricTitle(metric), limits),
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
  const aimed = [...new Set(goalsFirst.map((aim) => aim.metric))];
  const [first, ...others] = aimed.length > 1 ? aimed : new Set([...aimed, ...result.metrics]);
  return [
    ...(result.finalists.length > 0 ? others : []).map((other) => tradeOff(result, first, other)),
    ...aimed.map((metric) => finalChart(result, metric)),
  ];
}
