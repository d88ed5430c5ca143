import type { GameReviewResult, ReviewResult } from '../../formats/results.js';
import type { Comparison } from '../../formats/review.js';
import { signed } from '../figures.js';
import { earlierName, SHOWN_KINDS } from '../kinds/review.js';
import { mistakeText, points, SITUATION_TEXTS } from '../mistakes.js';
import { type Chart, COLOURS, guide, quantity, spanOf, WIDTH } from './chart.js';
import { intervalSpec } from './intervals.js';

function kindChart({ kinds, rules }: ReviewResult): Chart {
  const rows = kinds
    .slice(0, SHOWN_KINDS)
    .map(({ lossPerGame: value, interval = [value, value], ...kind }) => ({
      label: mistakeText(rules, kind),
      figure: points(value),
      spans: [spanOf({ value, interval }, 100)],
    }));
  return {
    title: 'The costliest kinds of mistake',
    caption: 'Bars are 95% intervals. A point is a hundredth of a win.',
    spec: intervalSpec(rows, 'Points lost a game', { guides: [0] }),
  };
}

function situationChart({ situations, games }: ReviewResult): Chart {
  const values = situations.map(({ situation, choices, lossPerGame }) => ({
    label: SITUATION_TEXTS[situation],
    group: situation.split(':')[0],
    value: (100 * lossPerGame * games) / choices,
  }));
  return {
    title: 'Where a choice costs most',
    caption: 'Every choice is in one bar of each group. The table says how often each situation arises.',
    spec: {
      width: WIDTH - 130,
      height: { step: 22 },
      data: { values },
      mark: 'bar',
      encoding: {
        y: { field: 'label', type: 'ordinal', sort: null, title: null, axis: { ticks: false } },
        x: { field: 'value', type: 'quantitative', title: 'Points lost a choice' },
        color: { field: 'group', type: 'nominal', sort: null, legend: null },
      },
    },
  };
}

function changeChart({ rules }: ReviewResult, compared: Comparison): Chart {
  const rows = compared.kinds
    .slice(0, SHOWN_KINDS)
    .map(({ change: { value, interval = [value, value] }, ...kind }) => ({
      label: mistakeText(rules, kind),
      figure: signed(100 * value),
      spans: [spanOf({ value, interval }, 100)],
    }));
  return {
    title: 'Which mistakes shrank, and which grew',
    caption: `Beside ${earlierName(compared)}. Left of the dashed line, a kind costs less than it did. Bars are 95% intervals.`,
    spec: intervalSpec(rows, 'Change in points lost a game', { guides: [0] }),
  };
}

export const reviewCharts = (result: ReviewResult): Chart[] => [
  ...(result.compared?.kinds.length ? [changeChart(result, result.compared)] : []),
  ...(result.kinds.length > 0 ? [kindChart(result), situationChart(result)] : []),
];

export function gameReviewCharts({ moves, lineup, player, account }: GameReviewResult): Chart[] {
  const values = moves.flatMap(({ turn, seat, chance, loss = 0 }) =>
    lineup[seat] === player && chance !== undefined
      ? { turn, value: 100 * chance, best: 100 * (chance + loss) }
      : [],
  );
  if (values.length === 0) return [];
  const x = { ...quantity('turn', 'Turn'), axis: { tickMinStep: 1 } };
  const y = { ...quantity('value', 'Chance of winning (%)'), scale: { domain: [0, 100] } };
  return [
    {
      title: 'The chance after each of its moves',
      caption:
        'An orange bar reaches up to the chance after the best move. The dashed line is an even share.',
      spec: {
        width: WIDTH,
        data: { values },
        layer: [
          guide('y', 100 * account.start),
          {
            mark: { type: 'rule', strokeWidth: 4, color: COLOURS[1] },
            encoding: { x, y, y2: { field: 'best' } },
          },
          { mark: { type: 'line', point: true }, encoding: { x, y } },
        ],
      },
    },
  ];
}
