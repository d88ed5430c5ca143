import type { SweepResult } from 'prsi-sim';
import { guide, type Layer, spanOf } from '../../src/report/charts/chart.js';
import { LOOKS, lookOf, withKey } from '../../src/report/charts/key.js';
import { count } from '../../src/report/figures.js';
import { STUDY_WIDTH } from '../chart.js';
import { change, figure, present, type Study, scaled, wordFor } from '../study.js';

const GAMES = 4000;
const BUDGETS = [6, 25, 100, 400, 1600];
/** The base of each sweep, so that every other budget is compared with it on the same deals. */
const REFERENCE = 100;
const OPTIONS = { mc: 'playouts', mcts: 'iterations' };

export default {
  title: 'The strength of mc and mcts against their budget',
  runs: Object.fromEntries(
    Object.entries(OPTIONS).map(([name, option]) => [
      name,
      `sweep --a ${name}:${option}=${REFERENCE} --b greedy --vary a.${option}=${BUDGETS.join(',')} --metrics skillGap --games ${GAMES}`,
    ]),
  ),
  page(results) {
    const curves = Object.entries(results).map(([strategy, { variants }]) => ({
      strategy,
      scores: variants.map(({ metrics }) => scaled(present(metrics.skillGap), 50, 50)),
      gain: scaled(present(variants.at(-1)?.metrics.skillGap?.difference), 50),
    }));
    const most = count(Math.max(...BUDGETS));
    const apart = BUDGETS.filter((_, at) => {
      const [one, other] = curves.map(({ scores }) => scores[at].interval);
      return one[0] > other[1] || other[0] > one[1];
    });
    const x = {
      field: 'budget',
      type: 'quantitative',
      scale: { type: 'log', nice: false, padding: 15 },
      axis: { values: BUDGETS, labelExpr: 'datum.value' },
      title: 'Playouts for each decision',
    };
    const y = (field: string): object => ({
      field,
      type: 'quantitative',
      scale: { zero: false },
      title: 'Score against greedy (%)',
    });
    const { color } = LOOKS;
    const data = {
      values: curves.flatMap(({ scores }, series) =>
        scores.map((score, at) => ({ budget: BUDGETS[at], ...spanOf(score), ...lookOf(series) })),
      ),
    };
    const layer = [
      guide('y', 50),
      {
        data,
        mark: { type: 'area', opacity: 0.15 },
        encoding: { x, y: y('low'), y2: { field: 'high' }, color },
      },
      { data, mark: 'line', encoding: { x, y: y('value'), color } },
      {
        data,
        mark: { type: 'point', filled: true, size: 70, opacity: 1 },
        encoding: { x, y: y('value'), ...LOOKS },
      },
    ] as Layer[];
    return {
      method: `Each search plays \`greedy\`, which is also its playout policy, on the same ${count(GAMES)} games of the standard rules at every budget.`,
      findings: [
        ...curves.map(({ strategy, scores, gain }) => {
          const ahead = BUDGETS.filter((_, at) => scores[at].interval[0] > 50);
          const behind = BUDGETS.filter((_, at) => scores[at].interval[1] < 50);
          const loses =
            behind.length > 0
              ? ` With ${behind.join(' or ')} it is clearly worse than its own playout policy.`
              : '';
          return `\`${strategy}\` clearly beats \`greedy\` at ${ahead.length > 0 ? `budgets of ${ahead.join(', ')}` : 'no budget'}, and scores ${figure(present(scores.at(-1)))}% at ${most}. Going from ${REFERENCE} to ${most} ${wordFor(gain, 'helps', 'hurts', 'makes no clear difference')}: ${change(gain)} points.${loses}`;
        }),
        `The two searches' intervals overlap at every budget${apart.length > 0 ? ` but ${apart.join(', ')}` : ''}.`,
      ],
      chart: {
        title: 'Search against its budget',
        ...withKey(
          { width: STUDY_WIDTH - 40, height: 280, layer },
          curves.map(({ strategy }, at) => ({ name: strategy, ...lookOf(at) })),
        ),
      },
      tables: [
        {
          title: 'Score against greedy, in percent',
          head: ['Budget', ...curves.map(({ strategy }) => strategy)],
          rows: BUDGETS.map((budget, at) => [
            count(budget),
            ...curves.map(({ scores }) => figure(scores[at])),
          ]),
          textColumns: 0,
        },
      ],
    };
  },
} satisfies Study<SweepResult>;
