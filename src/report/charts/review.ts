import type { GameReviewResult, ReviewResult } from '../../formats/results.js';
import type { Comparison } from '../../formats/review.js';
import { LEADING_KINDS } from '../../sim/review/kinds.js';
import { signed } from '../figures.js';
import { earlierName } from '../kinds/review-comparison.js';
import { mistakeText, points } from '../mistakes.js';
import { type Chart, COLOURS, guide, quantity, spanOf, WIDTH } from './chart.js';
import { intervalSpec } from './intervals.js';

function kindChart({ kinds, rules, changes }: ReviewResult): Chart {
  const rows = kinds
    .slice(0, LEADING_KINDS)
    .map(({ lossPerGame: value, interval = [value, value], gain, ...kind }) => ({
      label: mistakeText(rules, kind),
      figure: gain ? signed(100 * gain.value) : points(value),
      spans: [spanOf(gain ?? { value, interval }, 100)],
    }));
  return {
    title: changes
      ? "What the judge's move gains, one kind at a time"
      : 'Where it differs most from the judge',
    caption: 'Bars are 95% intervals. A point is a hundredth of a win.',
    spec: intervalSpec(rows, changes ? 'Points gained in play' : "The judge's rating, in points a game", {
      guides: [0],
    }),
  };
}

function changeChart({ rules }: ReviewResult, compared: Comparison): Chart {
  const rows = compared.kinds
    .slice(0, LEADING_KINDS)
    .map(({ change: { value, interval = [value, value] }, ...kind }) => ({
      label: mistakeText(rules, kind),
      figure: signed(100 * value),
      spans: [spanOf({ value, interval }, 100)],
    }));
  return {
    title: 'Which differences shrank, and which grew',
    caption: `Beside ${earlierName(compared)}. Left of the dashed line, the judge minds a kind less than it did. Bars are 95% intervals.`,
    spec: intervalSpec(rows, "Change in the judge's rating", { guides: [0] }),
  };
}

export const reviewCharts = (result: ReviewResult): Chart[] => [
  ...(result.kinds.length > 0 ? [kindChart(result)] : []),
  ...(result.compared?.kinds.length ? [changeChart(result, result.compared)] : []),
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
