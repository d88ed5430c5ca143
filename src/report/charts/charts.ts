import type { TopLevelSpec } from 'vega-lite';
import { InputError } from '../../engine/input/errors.js';
import type { Result } from '../../formats/results.js';
import { documentOf } from '../present.js';
import { type Chart, FULL_WIDTH } from './chart.js';
import { matchCharts, seriesCharts } from './match.js';
import { renderChart } from './render.js';
import { gameReviewCharts, reviewCharts } from './review.js';
import { sweepCharts } from './sweep.js';
import { wrapped } from './text.js';
import { tournamentCharts } from './tournament.js';
import { trainingCharts } from './training.js';
import { tuneRulesCharts } from './tune-rules.js';
import { tuneStrategyCharts } from './tune-strategy.js';

type Charter<R> = (result: R) => Chart[];

const CHARTERS: { [Kind in Result['kind']]?: Charter<Extract<Result, { kind: Kind }>> } = {
  'game-review': gameReviewCharts,
  match: matchCharts,
  review: reviewCharts,
  series: seriesCharts,
  sweep: sweepCharts,
  tournament: tournamentCharts,
  training: trainingCharts,
  'tune-rules': tuneRulesCharts,
  'tune-strategy': tuneStrategyCharts,
};

/** The main one first. There are none if its kind has none, or if nothing was played. */
export const chartsOf = (result: Result): Chart[] =>
  (CHARTERS[result.kind] as Charter<Result> | undefined)?.(result) ?? [];

/** In place of a chart whose figures would all be zero, so that the words are still saved. */
const NO_CHART: Chart = {
  title: 'Nothing to chart',
  caption: 'What it would show is zero throughout.',
  spec: { width: FULL_WIDTH, height: 1, data: { values: [] }, mark: 'point' },
};

/** The main chart, with the words that it needs away from its page. */
export function svgText(result: Result): Promise<string> {
  const charts = chartsOf(result);
  if (charts.length === 0 && result.partial)
    throw new InputError('this result has nothing to chart as SVG, because it was cut short too early.');
  const [chart = NO_CHART] = charts;
  const { title, subtitle: setting, verdict, margin = '', details, caveats } = documentOf(result);
  const subtitle = [title, setting, `${verdict} ${margin}`, ...details, ...caveats, chart.caption].flatMap(
    (text) => wrapped(text, FULL_WIDTH, 12),
  );
  const text = wrapped(chart.title, FULL_WIDTH, 17);
  return renderChart({ ...chart.spec, title: { text, subtitle } } as TopLevelSpec);
}
