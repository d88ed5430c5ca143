// The rules, compiled into masks and numbers for each card. The rest of the engine reads them, and knows no seven.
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
import { type CardEffects, EFFECTS, type Effect, effectsIn, entryFor, mergeEntries } from './effects.js';
import { DRAW, type Move, namedSuit, playedCard, STAND } from './moves.js';
import { differingRules, type Rules, resolveRules } from './rules.js';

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
  /** By play: the cards that go on it straight away. */
  readonly answers: Int32Array;
  /** By play: the cards that go on it when nothing is pending. */
  readonly followers: Int32Array;
  /** By play: the cards that may join it in a run. */
  readonly joiners: Int32Array;
  /** The cards whose play may do more than pass the turn on: they cancel, give another move or start a run. */
  readonly special: CardSet;
}

const DECK = cardsOf(ALL_CARDS);
const RED_SEVEN = cardOf(Suit.Hearts, Rank.Seven);
const GREEN_SEVEN = cardOf(Suit.Leaves, Rank.Seven);
const GREEN_KING = cardOf(Suit.Leaves, Rank.King);

export function effectsOf(rules: Rules, card: Card): CardEffects {
  const entry = entryFor(rules.cards ?? {}, card);
  if (entry !== undefined) return effectsIn(entry);
  if (card === GREEN_KING && rules.greenKing !== 'off') return { draw: 4 };
  switch (rankOf(card)) {
    case Rank.Seven:
      return { draw: rules.sevenPenalty, counter: rules.sevenCounter, notLast: rules.noSevenLast };
    case Rank.Eight:
      return { reverse: rules.eightReverses, open: rules.eightReverses };
    case Rank.Ace:
      return { skip: true, counter: rules.aceCounter };
    default:
      return {};
  }
}

const byPlay = (entry: (move: Move) => number): Int32Array =>
  new Int32Array(DRAW).map((_, move) => entry(move));

function compileTable(rules: Rules): RuleTable {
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
  const answers = byPlay((move) => {
    const card = playedCard(move);
    const { draw, skip, counter } = effects[card];
    const counters = counter ? rankSet(rankOf(card)) : 0;
    if (skip) return counters & cards.skip;
    if (!draw) return followers[move];
    return (counters & cards.draw) | cards.cancel | (hasCard(partners, card) ? partners ^ cardSet(card) : 0);
  });
  const runners = (rules.several ?? 'off') === 'off' ? 0 : ~(cards.again | cards.single);
  const joiners = byPlay((move) => {
    const card = playedCard(move);
    const alike = (set: CardSet): CardSet => (hasCard(set, card) ? set : ~set);
    return hasCard(runners, card)
      ? runners & rankSet(rankOf(card)) & alike(cards.draw) & alike(cards.skip)
      : 0;
  });
  return {
    cards,
    partners,
    returners: rules.redSevenReturns ? cardSet(RED_SEVEN) : 0,
    debts: byPlay((move) => effects[playedCard(move)].draw ?? 0),
    passes: byPlay((move) => (effects[playedCard(move)].skip ? STAND : DRAW)),
    answers,
    followers,
    joiners,
    special: runners | cards.again | cards.cancel,
  };
}

const tables = new WeakMap<Rules, RuleTable>();

let lastLoose = resolveRules();

/** `resolveRules` freezes its rules. Any others may yet change, so they are known by their values. */
function frozen(rules: Rules): Rules {
  if (Object.isFrozen(rules) && Object.isFrozen(rules.cards)) return rules;
  if (differingRules(rules, lastLoose).length > 0)
    lastLoose = Object.freeze({ ...rules, cards: mergeEntries(rules.cards) });
  return lastLoose;
}

export function ruleTableOf(given: Rules): RuleTable {
  const rules = frozen(given);
  const table = tables.get(rules) ?? compileTable(rules);
  tables.set(rules, table);
  return table;
}

/** The cards that the next player owes for `card`. */
export const debtOf = (rules: Rules, card: Card): number => ruleTableOf(rules).debts[playedCard(card)];

/** The cards that go on `move` straight after it is made. */
export const answersTo = (rules: Rules, move: Move): CardSet => ruleTableOf(rules).answers[move] | 0;

/** The cards that go on `move` when nothing is pending. */
export const followersOf = (rules: Rules, move: Move): CardSet => ruleTableOf(rules).followers[move] | 0;
