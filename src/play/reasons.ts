// Why one move is rated above another. The judge cannot say, so these are facts in its favour that the player could check.
import {
  type Card,
  type CardName,
  type CardSet,
  cardSet,
  cardsOf,
  countCards,
  hasCard,
  nameOf,
  OVERS,
  rankOf,
  rankSet,
  type Suit,
  setOf,
  suitOf,
  suitSet,
} from '../engine/cards.js';
import { DRAW, isPlay, type Move, namedSuit, playedCard } from '../engine/moves.js';
import type { View } from '../engine/view.js';
import type { Estimate } from '../strategy/contract.js';
import { attacksIn, HAPPENINGS, type Happening, outlookAfter } from './outlook.js';
import { LEAST_LOSS } from './review.js';

const MOST_COMPARED = 3;
/** A smaller difference between two shares of deals is not worth a sentence. */
const LEAST_GAP = 0.12;
const WANTED: Happening[] = ['own-out', 'rival-stuck', 'strong-draw'];
/** Who goes out matters more than who has to draw. */
const WEIGHTS: Record<Happening, number> = {
  'rival-out': 3,
  'own-out': 3,
  penalty: 1.5,
  'own-stuck': 1,
  'rival-stuck': 0.8,
  'strong-draw': 0.4,
};

export type Reason =
  /** In deals out of 10, after the better move and after the other. */
  | { kind: Happening; turns: number; better: number; other: number }
  | { kind: 'keeps-answer'; to: CardName }
  | { kind: 'keeps-over' | 'keeps-attack' | 'keeps-suit'; card: Card }
  /** The cards of the suit that each move leaves to follow, in the hand after it. */
  | { kind: 'own-suit'; suit: Suit; better: number; other: number }
  /** The cards out of sight that go on each move. */
  | { kind: 'few-follow'; better: number; other: number }
  | { kind: 'last-card' | 'forced' | 'close' | 'long-term' };

export interface Explanation {
  best: Estimate;
  /** The move that it is held against. */
  other: Estimate;
  reasons: Reason[];
  /** If the best move is to draw by choice: the best one of those that play a card. */
  bestCard?: Estimate;
}

type Weighed = [weight: number, reason: Reason];

const byWeight = ([a]: Weighed, [b]: Weighed): number => b - a;

const spentBy = (move: Move): CardSet => (isPlay(move) ? cardSet(playedCard(move)) : 0);

/** An attack that another player may yet make, and that no other card of the hand answers. */
function attackLeftOpen(view: View, card: Card): CardName | undefined {
  const { ruleTable, hand, pile } = view;
  const threats = attacksIn(view) & ~(hand | pile);
  const open = cardsOf(threats).filter((threat) => (ruleTable.responses[threat] & hand) === cardSet(card));
  if (open.length === 0) return undefined;
  const rank = rankOf(open[0]);
  return (threats & rankSet(rank) & ~setOf(open)) === 0 ? { rank } : nameOf(open[0]);
}

function kept(view: View, better: Move, other: Move): Weighed[] {
  if (!isPlay(other) || spentBy(better) === spentBy(other)) return [];
  const card = playedCard(other);
  const isOnly = (kind: CardSet): boolean => hasCard(kind, card) && (kind & spentBy(better)) === 0;
  const to = attackLeftOpen(view, card);
  if (to) return [[0.5, { kind: 'keeps-answer', to }]];
  if (isOnly(OVERS)) return [[0.45, { kind: 'keeps-over', card }]];
  if (isOnly(attacksIn(view))) return [[0.4, { kind: 'keeps-attack', card }]];
  const isLastOfSuit = (view.hand & ~OVERS & suitSet(suitOf(card))) === cardSet(card);
  return isLastOfSuit ? [[0.15, { kind: 'keeps-suit', card }]] : [];
}

function suitsLeft(view: View, ...moves: Move[]): Weighed[] {
  const suits = moves.map((move) => (isPlay(move) ? namedSuit(move) : view.suit));
  const [better, other] = moves.map((move, at) =>
    countCards(view.hand & ~OVERS & ~spentBy(move) & suitSet(suits[at])),
  );
  return suits[0] !== suits[1] && better > other
    ? [[0.2, { kind: 'own-suit', suit: suits[0], better, other }]]
    : [];
}

function fewFollow(view: View, ...moves: Move[]): Weighed[] {
  const [better, other] = moves.map((move) => countCards(view.answersTo(move) & ~(view.hand | view.pile)));
  return moves.every(isPlay) && better <= other - 2 ? [[0.05, { kind: 'few-follow', better, other }]] : [];
}

/** For each happening, the number of turns over which the two moves differ most. */
function foreseen(view: View, ...moves: Move[]): Weighed[] {
  const [better, other] = moves.map((move) => outlookAfter(view, move));
  return HAPPENINGS.flatMap((kind): Weighed[] => {
    const gaps = better[kind].map(
      (share, at) => (share - other[kind][at]) * (WANTED.includes(kind) ? 1 : -1),
    );
    const at = gaps.indexOf(Math.max(...gaps));
    const tenths = { better: Math.round(10 * better[kind][at]), other: Math.round(10 * other[kind][at]) };
    return gaps[at] < LEAST_GAP ? [] : [[WEIGHTS[kind] * gaps[at], { kind, turns: at + 1, ...tenths }]];
  });
}

function reasonsFor(view: View, best: Estimate, other: Estimate): Reason[] {
  if (best === other) return [{ kind: 'forced' }];
  if (spentBy(best.move) === view.hand) return [{ kind: 'last-card' }];
  const moves = [best.move, other.move] as const;
  // One about what may happen, and one about the hand: two of a sort often say the same.
  const facts = [
    [...foreseen(view, ...moves), ...fewFollow(view, ...moves)],
    [...kept(view, ...moves), ...suitsLeft(view, ...moves)],
  ]
    .flatMap((sort) => sort.toSorted(byWeight).slice(0, 1))
    .sort(byWeight)
    .map(([, reason]) => reason);
  if (best.chance - other.chance < LEAST_LOSS) return [{ kind: 'close' }, ...facts.slice(0, 1)];
  return facts.length > 0 ? facts : [{ kind: 'long-term' }];
}

/** `estimates` are best first. Unless a worse move was `made`, the best is held against the first other card that gives a reason. */
export function explain(view: View, estimates: Estimate[], made?: Move): Explanation {
  const [best, ...rest] = estimates;
  const bestCard = best.move === DRAW ? rest[0] : undefined;
  const against = (other: Estimate): Explanation => ({
    best,
    other,
    reasons: reasonsFor(view, best, other),
    bestCard,
  });
  const worse = rest.find(({ move }) => move === made);
  if (worse) return against(worse);
  const others = rest.filter(({ move }) => spentBy(move) !== spentBy(best.move)).slice(0, MOST_COMPARED);
  const explained = (others.length > 0 ? others : [rest[0] ?? best]).map(against);
  return explained.find(({ reasons }) => reasons[0].kind !== 'long-term') ?? explained[0];
}
