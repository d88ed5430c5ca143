import { variedOptions } from '../../experiments/sweep/effects.js';
import { worstFor } from '../../experiments/variants/ranking.js';
import type { Metric } from '../../formats/constants.js';
import type { SweepResult } from '../../formats/results.js';
import { plural } from '../figures.js';
import { metricsByWeight, questionsIn, standingsIn } from '../kinds/sweep-leaders.js';
import { comparedIn, levelsIn, withAllSeats } from '../kinds/sweep-variants.js';
import { definitionOf, isAboutFairness, METRICS } from '../metrics.js';
import { light } from '../theme.js';
import { type Chart, GREY, type Section } from './chart.js';
import { lookOf } from './key.js';
import { type Dots, scatterSpec } from './scatter.js';
import { effectChart, interactionCharts } from './sweep-effects.js';
import { levelChart } from './sweep-levels.js';
import { optionChart } from './sweep-option.js';

const EFFECTS: Section = { title: 'What each option does' };
export const INTERACTIONS: Section = { title: 'Where options interact' };
const LEVELS: Section = { title: 'Pair by pair' };
const OTHERS: Section = { title: 'Other measures', isLate: true };

/** Every variant, by the first two of its questions that were measured: fairness against skill, as a rule. */
function overview(result: SweepResult): Chart[] {
  const [along, up] = questionsIn(result)
    .map(({ aim }) => aim.metric)
    .sort((a, b) => Number(isAboutFairness(b)) - Number(isAboutFairness(a)));
  const count = comparedIn(result).length;
  if (!up || count < 2) return [];
  const levels = levelsIn(result);
  const isPlain = levels.length === 1;
  const leaders = standingsIn(result).map(({ title, aim, best }, at) => ({
    name: `${title}: ${best.name}`,
    variants: [worstFor(aim, best)],
    ...lookOf(at),
    // Colours then stand for the pairs.
    ...(!isPlain && { colour: light('ink') }),
  }));
  const base = { name: 'The base rules', variants: [result.base], ...lookOf(3) };
  const crowds = levels.map(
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
      caption: `Each dot is a variant${isPlain ? '' : ' for one pair'}, and bars are 95% intervals. ${definitionOf(result, along)} ${definitionOf(result, up)}`,
      spec: scatterSpec({
        along,
        up,
        crowds,
        marked: isPlain && result.base[along] && result.base[up] ? [...leaders, base] : leaders,
      }),
    },
  ];
}

export function sweepCharts(measured: SweepResult): Chart[] {
  if (comparedIn(measured).length === 0) return [];
  const result = withAllSeats(measured);
  const under = (section: Section | undefined) => (chart: Chart) => ({ ...chart, section });
  if (variedOptions(result).length > 1) {
    // Effects are known only for what was measured.
    const [main, others] = metricsByWeight(measured);
    const whole = overview(result);
    return [
      ...(whole.length > 0 || result.levels
        ? whole
        : main.slice(0, 1).map((metric) => optionChart(result, metric))),
      ...main.flatMap((metric) => effectChart(measured, metric)).map(under(EFFECTS)),
      ...interactionCharts(measured, main).map(under(INTERACTIONS)),
      ...(result.levels ? main : []).map((metric) => levelChart(measured, metric)).map(under(LEVELS)),
      ...others.flatMap((metric) => effectChart(measured, metric)).map(under(OTHERS)),
    ];
  }
  const draw = (metric: Metric): Chart =>
    result.levels ? levelChart(measured, metric) : optionChart(result, metric);
  const [main, others] = metricsByWeight(result.levels ? measured : result).map((metrics) =>
    metrics.map(draw),
  );
  // With one option, its own chart says more than the overview.
  return [...main.slice(0, 1), ...overview(result), ...main.slice(1), ...others.map(under(OTHERS))];
}
