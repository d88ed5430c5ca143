// From a review's tally to its figures.

import { SITUATIONS } from '../../formats/constants.js';
import type { Kind, ReviewTally, SurveyTally, Tally } from '../../formats/parts.js';
import type { Changed, Comparison, Gains, ReviewFigures } from '../../formats/review.js';
import { type Interval, shareInterval } from '../../stats/intervals.js';
import { around, jackknifeMargin, type Measured } from '../../stats/jackknife.js';
import { sum } from '../../stats/sum.js';
import { LOSS_PARTS } from './judge.js';
import { isSameKind, KINDS, LEADING_KINDS, rowOf, totalOf } from './kinds.js';
import { emptyReview } from './losses.js';
import { isWholeKind } from './proposals.js';

type Group = ReviewFigures['groups'][number];

/** With fewer, an interval is many times as wide as its figure. */
const LEAST_GROUPS = 5;

/** A sum by the game, and the same without each group in turn. */
function perGame(groups: Group[], of: (group: Group) => number): { value: number; leftOut: number[] } {
  const [total, games] = [sum(groups.map(of)), sum(groups.map((group) => group.games))];
  return {
    value: total / Math.max(1, games),
    leftOut: groups.map((group) => (total - of(group)) / (games - group.games)),
  };
}

function lossOf(groups: Group[], of: (group: Group) => number): { value: number; interval?: Interval } {
  const { value, leftOut } = perGame(groups, of);
  return groups.length >= LEAST_GROUPS
    ? around(value, jackknifeMargin(leftOut), [0, Number.POSITIVE_INFINITY])
    : { value };
}

/** Sorted, so that the order of the kinds does not change the last digit. */
const allLosses = (group: Group): number => sum(group.losses.toSorted((a, b) => a - b));

/** If deals have different numbers of games, they count as deals of the mean number that vary as much. */
function winIntervalOf({ games, wins, ...squared }: ReviewTally, deals: number): Interval {
  const rate = wins / Math.max(1, games);
  const spread = squared.winsSquared - 2 * rate * squared.winsByGames + rate ** 2 * squared.gamesSquared;
  return shareInterval({ deals, sum: wins, squares: spread + wins ** 2 / deals, max: games / deals });
}

/** The indices of the kinds of mistake that were made, costliest first. */
const madeIn = ({ mistakes, losses }: ReviewTally): number[] =>
  [...KINDS.keys()]
    .filter((kind) => totalOf(rowOf(mistakes, kind)) > 0)
    .sort((a, b) => totalOf(rowOf(losses, b)) - totalOf(rowOf(losses, a)));

export const leadingKindsOf = ({ review = emptyReview() }: Tally): Kind[] =>
  madeIn(review)
    .slice(0, LEADING_KINDS)
    .map((kind) => KINDS[kind]);

export function figuresOf(
  { deals, review: total = emptyReview() }: Tally,
  survey?: SurveyTally,
  gains: Gains = {},
): ReviewFigures {
  const { games, wins, choices, mistakes, losses } = total;
  const costOf = (count: number, loss: number): { count: number; lossPerGame: number } => ({
    count,
    lossPerGame: loss / LOSS_PARTS / Math.max(1, games),
  });
  const gainOf = (kind: number): Measured | undefined =>
    gains.changes?.find((change) => isWholeKind(change) && isSameKind(change, KINDS[kind]))?.gain;
  // No gain is below −1.
  const made = madeIn(total).sort((a, b) => (gainOf(b)?.value ?? -2) - (gainOf(a)?.value ?? -2));
  const groups = total.groupGames.slice(0, deals).map((size, group) => ({
    games: size,
    wins: total.groupWins[group],
    losses: made.map((kind) => total.groupLosses[group * KINDS.length + kind] / LOSS_PARTS),
  }));
  const loss = lossOf(groups, allLosses);
  return {
    games,
    wins,
    winRate: wins / Math.max(1, games),
    winInterval: winIntervalOf(total, deals),
    ...gains,
    lossPerGame: loss.value,
    lossInterval: loss.interval,
    choices: totalOf(choices),
    unfinished: total.unfinished,
    forfeited: total.forfeited,
    kinds: made.map((kind, rank) => {
      const [counts, lost] = [rowOf(mistakes, kind), rowOf(losses, kind)];
      const [gain, example] = [gainOf(kind), survey?.examples[kind]];
      return {
        ...KINDS[kind],
        ...costOf(totalOf(counts), totalOf(lost)),
        interval: lossOf(groups, (group) => group.losses[rank]).interval,
        ...(gain && { gain }),
        ...(example && { example }),
        situations: SITUATIONS.flatMap((situation, at) =>
          counts[at] > 0 ? { situation, ...costOf(counts[at], lost[at]) } : [],
        ),
      };
    }),
    situations: SITUATIONS.flatMap((situation, at) => {
      const ofAllKinds = (cells: number[]): number => sum(made.map((kind) => rowOf(cells, kind)[at]));
      const cost = costOf(ofAllKinds(mistakes), ofAllKinds(losses));
      return choices[at] > 0 ? { situation, choices: choices[at], ...cost } : [];
    }),
    worst: total.worst,
    groups,
  };
}

/** Groups are paired, which narrows the interval if they are the same deals, and is still right if they are not. */
function changeIn(reviews: ReviewFigures[], of: (group: Group, review: ReviewFigures) => number): Changed {
  const [now, before] = reviews.map((review) => perGame(review.groups, (group) => of(group, review)));
  const value = now.value - before.value;
  if (Math.min(now.leftOut.length, before.leftOut.length) < LEAST_GROUPS)
    return { before: before.value, change: { value } };
  const margin =
    now.leftOut.length === before.leftOut.length
      ? jackknifeMargin(now.leftOut.map((one, at) => one - before.leftOut[at]))
      : Math.hypot(jackknifeMargin(now.leftOut), jackknifeMargin(before.leftOut));
  return { before: before.value, change: around(value, margin) };
}

export const rankOfKind = ({ kinds }: { kinds: Kind[] }, kind: Kind): number =>
  kinds.findIndex((one) => isSameKind(one, kind));

export function compare(now: ReviewFigures, before: ReviewFigures): Omit<Comparison, 'player' | 'file'> {
  const both = [now, before];
  const kinds = KINDS.filter((kind) => both.some((review) => rankOfKind(review, kind) >= 0)).map((kind) => ({
    ...kind,
    ...changeIn(both, (group, review) => group.losses[rankOfKind(review, kind)] ?? 0),
  }));
  return {
    games: before.games,
    winRate: changeIn(both, (group) => group.wins),
    lossPerGame: changeIn(both, allLosses),
    kinds: kinds.sort((a, b) => Math.abs(b.change.value) - Math.abs(a.change.value)),
  };
}
