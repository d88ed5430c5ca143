// A review beside that of an earlier version.
import type { ReviewResult } from '../../../formats/results.js';
import type { Changed, Comparison } from '../../../formats/review.js';
import { LEADING_KINDS } from '../../../sim/review/kinds.js';
import { sideOf, widthAmong } from '../../../stats/findings.js';
import type { DataTable } from '../../document.js';
import { percent, points, signed } from '../../figures.js';
import { nameOf } from '../../labels.js';
import { mistakeText } from './mistakes.js';

const changeText = ({ change }: Changed): string => points(change.value, change.interval, signed);

const earlierName = ({ player, file }: Comparison): string =>
  file === undefined ? player.label : `${player.label} in ${file}`;

export const comparisonTable = ({ rules }: ReviewResult, compared: Comparison): DataTable => ({
  title: `The judge's rating beside ${earlierName(compared)}, in points a game`,
  head: ['It', 'Before', 'Now', 'Change (95%)'],
  rows: compared.kinds
    .slice(0, LEADING_KINDS)
    .map((kind) => [
      mistakeText(rules, kind),
      points(kind.before),
      points(kind.before + kind.change.value),
      changeText(kind),
    ]),
  textColumns: 1,
});

export function comparisonLines(result: ReviewResult, compared: Comparison): string[] {
  const { winRate, kinds } = compared;
  const earlier = earlierName(compared);
  if (!winRate.change.interval) return [`There are too few games to compare it with ${earlier}.`];
  const [low, high] = winRate.change.interval;
  const amount = low > 0 ? 'more than' : high < 0 ? 'less than' : 'not clearly more or less than';
  const width = widthAmong(kinds.length, result.groups.length);
  const most = (direction: number, verb: string): string[] => {
    const kind = kinds.find(
      ({ change: { value, interval } }) => interval && sideOf({ value, interval }, width) === direction,
    );
    return kind
      ? [`${verb} most, as the judge rates it: it ${mistakeText(result.rules, kind)}, ${changeText(kind)}.`]
      : [];
  };
  return [
    `${nameOf(result, result.player)} wins ${amount} ${earlier}: ${percent(winRate.before + winRate.change.value)} against ${percent(winRate.before)}, a change of ${changeText(winRate)} points.`,
    ...most(-1, 'Shrank'),
    ...most(1, 'Grew'),
  ];
}
