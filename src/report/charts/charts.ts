import type { TopLevelSpec } from 'vega-lite';
import type { Result } from '../../formats/results.js';
import { InputError } from '../../input/errors.js';
import { nobodyWon } from '../caveats.js';
import { documentOf } from '../present.js';
import type { Chart } from './chart.js';
import { matchCharts, seriesCharts } from './match.js';
import { renderChart } from './render.js';
import { gameReviewCharts, reviewCharts } from './review.js';
import { sweepCharts } from './sweep.js';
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

const wrapped = (text: string): string[] =>
  (text.match(/\S.{0,55}(?=\s|$)|\S{56}/gu) ?? []).map((line) => line.trim());

/** The main chart, with the words that it needs away from its page. */
export function svgText(result: Result): Promise<string> {
  const [chart] = chartsOf(result);
  if (!chart) throw new InputError('this result has nothing to chart');
  const { title, subtitle: setting, caveats } = documentOf(result);
  const subtitle = [title, setting, nobodyWon(result) ?? '', ...caveats, chart.caption].flatMap(wrapped);
  return renderChart({ ...chart.spec, title: { text: chart.title, subtitle } } as TopLevelSpec);
}
