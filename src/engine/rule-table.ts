// The rules, compiled into masks and numbers for each card. The rest of the engine reads them, and knows no seven.

import { listedIn } from './answers.js';
import {
  ALL_CARDS,
  type Card,
  type CardSet,
  cardOf,
  cardSet,
  cardsOf,
  hasCard,
  OVERS,
  Rank,
  rankOf,
  rankSet,
  Suit,
  setOf,
  suitSet,
} from './cards.js';
import { EFFECTS, type Effect } from './effects.js';
import { entryFor } from './entries.js';
import { DRAW, type Move, namedSuit, playedCard, STAND } from './moves.js';
import { type CardRules, effectsOf, type Rules } from './rules.js';

export interface RuleTable {
  /** The cards that have each effect. */
  readonly cards: Readonly<Record<Effect, CardSet>>;
  /** Cards of different ranks that answer each other's debts. */
  readonly partners: CardSet;
  /** The cards whose debt brings back a player who has just gone out. */
  readonly returners: CardSet;
  /** By play: the cards that it makes the next player owe. */
  readonly debts: Int32Array;
  /** By play: the next player's way to pass, `DRAW` or `STAND`. */
  readonly passes: Int32Array;
  /** By card: the cards that answer a debt or a stop that lies on it. */
  readonly responses: Int32Array;
  /** The cards that have no `draw`, but may hand a debt on. */
  readonly carriers: CardSet;
  /** The cards that double a debt in place of adding their own. */
  readonly doublers: CardSet;
  /** The cards that are covered if they are turned up. */
  readonly covered: CardSet;
  /** Whether the overs differ in more than `notLast` and `single`. */
  readonly oversDiffer: boolean;
  /** By play: the cards that go on it straight away, unless it hands a debt on. */
  readonly answers: Int32Array;
  /** By play: the cards that go on it when nothing is pending. */
  readonly followers: Int32Array;
  /** By play: the cards that may join it in a run. */
  readonly joiners: Int32Array;
  /** The cards whose play may do more than pass the turn on: they end, double or hand on a debt, or keep the turn. */
  readonly special: CardSet;
}

const DECK = cardsOf(ALL_CARDS);
export const MAX_DOUBLED = 32;
const RED_SEVEN = cardOf(Suit.Hearts, Rank.Seven);
const GREEN_SEVEN = cardOf(Suit.Leaves, Rank.Seven);
const GREEN_KING = cardOf(Suit.Leaves, Rank.King);

function byPlay(entry: (move: Move) => number): Int32Array {
  const entries = new Int32Array(DRAW);
  for (let move = 0; move < DRAW; move++) entries[move] = entry(move);
  return entries;
}

function compileTable(rules: CardRules): RuleTable {
  const effects = DECK.map((card) => effectsOf(rules, card));
  const cards = Object.fromEntries(
    EFFECTS.map((effect) => [effect, setOf(DECK.filter((card) => effects[card][effect]))]),
  ) as RuleTable['cards'];
  const green = setOf([GREEN_SEVEN, GREEN_KING]);
  const partners = rules.greenKing === 'stack' && (cards.draw & green) === green ? green : 0;
  const followers = byPlay((move) => {
    const card = playedCard(move);
    if (effects[card].open) return ALL_CARDS;
    const matching = suitSet(namedSuit(move)) | rankSet(rankOf(card)) | OVERS | cards.joker;
    return hasCard(OVERS, card) && !rules.overOnOver ? matching & ~OVERS : matching;
  });
  const responses = Int32Array.from(DECK, (card) => {
    const { skip, counter } = effects[card];
    const counters = counter ? rankSet(rankOf(card)) : 0;
    if (skip) return counters & cards.skip;
    const entry = entryFor(rules.answers, card);
    if (entry !== undefined) return listedIn(entry, card);
    return (counters & cards.draw) | cards.cancel | (hasCard(partners, card) ? partners ^ cardSet(card) : 0);
  });
  const attacks = cards.draw | cards.skip;
  const answers = byPlay((move) =>
    hasCard(attacks, playedCard(move)) ? responses[playedCard(move)] : followers[move],
  );
  const runners = (rules.several ?? 'off') === 'off' ? 0 : ~(cards.again | cards.single);
  const joiners = byPlay((move) => {
    const card = playedCard(move);
    const alike = (set: CardSet): CardSet => (hasCard(set, card) ? set : ~set);
    return hasCard(runners, card)
      ? runners & rankSet(rankOf(card)) & alike(cards.draw) & alike(cards.skip)
      : 0;
  });
  // A set is walked while it grows.
  const bearers = new Set(cardsOf(cards.draw));
  for (const card of bearers)
    for (const next of cardsOf((responses[card] | joiners[card]) & ~cards.cancel)) bearers.add(next);
  const carriers = setOf(bearers) & ~cards.draw;
  const doublers = rules.debts === 'double' ? cards.draw : 0;
  const active = attacks | cards.again | cards.reverse | cards.joker | cards.open | cards.cancel;
  const traitsOf = (over: Card): string => {
    const { notLast, single, ...others } = effects[over];
    const answered = [...bearers].map((card) => hasCard(responses[card], over));
    return JSON.stringify([others, answered, bearers.has(over) && responses[over]]);
  };
  return {
    cards,
    partners,
    returners: cards.revive | (rules.redSevenReturns ? cardSet(RED_SEVEN) : 0),
    responses,
    carriers,
    doublers,
    covered: rules.firstCard === 'plain' ? OVERS | active : 0,
    oversDiffer: new Set(cardsOf(OVERS).map(traitsOf)).size > 1,
    debts: byPlay((move) => effects[playedCard(move)].draw ?? 0),
    passes: byPlay((move) => (effects[playedCard(move)].skip ? STAND : DRAW)),
    answers,
    followers,
    joiners,
    special: runners | cards.again | cards.cancel | carriers | doublers,
  };
}

const byObject = new WeakMap<Rules, RuleTable>();
/** By the JSON of their `CardRules`, which many variants of a sweep share. */
const byValue = new Map<string, RuleTable>();
const MAX_TABLES_KEPT = 2000;

export function ruleTableOf(rules: Rules): RuleTable {
  const known = byObject.get(rules);
  if (known) return known;
  const { players, handSize, maxTurns, voluntaryDraw, playAfterDraw, recycle, finish, ...cardRules } = rules;
  const key = JSON.stringify(cardRules);
  const table = byValue.get(key) ?? compileTable(cardRules);
  if (byValue.size > MAX_TABLES_KEPT) byValue.clear();
  byValue.set(key, table);
  // `resolveRules` freezes its rules. Any others may yet change.
  if (Object.isFrozen(rules) && Object.isFrozen(rules.cards) && Object.isFrozen(rules.answers))
    byObject.set(rules, table);
  return table;
}

/** What is owed once `card` has been played onto a debt of `owed`, which may be 0. */
export function debtAfter({ cards, debts, doublers }: RuleTable, owed: number, card: Card): number {
  if (hasCard(cards.cancel, card)) return 0;
  return owed > 0 && hasCard(doublers, card) ? Math.min(2 * owed, MAX_DOUBLED) : owed + debts[card];
}

/** Whether a game has any of the further rules, for which a learner is told more. */
export function hasFurtherRules(rules: Rules): boolean {
  const { cards } = ruleTableOf(rules);
  const overs = OVERS & (cards.draw | cards.skip | cards.again | cards.reverse | cards.cancel);
  return (
    rules.drawUntilPlayable === true ||
    rules.playAfterDebt === true ||
    rules.debts === 'double' ||
    (cards.revive | overs) !== 0 ||
    Object.keys(rules.answers ?? {}).length > 0
  );
}

/** The cards that the next player owes for `card`. */
export const debtOf = (rules: Rules, card: Card): number => ruleTableOf(rules).debts[playedCard(card)];

/** The cards that go on `move` straight after it is made. */
export const answersTo = (rules: Rules, move: Move): CardSet => ruleTableOf(rules).answers[move] | 0;

/** The cards that go on `move` when nothing is pending. */
export const followersOf = (rules: Rules, move: Move): CardSet => ruleTableOf(rules).followers[move] | 0;
