import type { TopLevelSpec } from 'vega-lite';
import { InputError } from '../engine/input/errors.js';
import type { Result } from '../formats/results.js';
import { type Chart, FULL_WIDTH } from './charts/chart.js';
import { renderChart } from './charts/render.js';
import { wrapped } from './charts/text.js';
import { answerLines } from './document.js';
import { chartsOf, documentOf } from './present.js';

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
  const document = documentOf(result);
  const { title, subtitle: setting, verdict, margin = '', caveats } = document;
  const answer = answerLines({ ...document, verdict: `${verdict} ${margin}` });
  const subtitle = [title, setting, ...answer, ...caveats, chart.caption].flatMap((text) =>
    wrapped(text, FULL_WIDTH, 12),
  );
  const text = wrapped(chart.title, FULL_WIDTH, 17);
  return renderChart({ ...chart.spec, title: { text, subtitle } } as TopLevelSpec);
}
