// What the special cards do, read off the rule table, for a language to put into words.
import {
  ALL_CARDS,
  type CardName,
  type CardSet,
  cardOf,
  cardsOf,
  countCards,
  namesOf,
  OVERS,
  rankOf,
  rankSet,
  setOf,
} from '../engine/cards.js';
import type { Effect } from '../engine/effects.js';
import { ruleTableOf } from '../engine/rule-table.js';
import type { Rules } from '../engine/rules.js';
import { answerNames, type DebtRule, debtRulesOf } from './debt-rules.js';

/**
 * `openLater` is `open` on a card whose debt or stop comes first, `cancelSome` is `cancel` on one that does not answer
 * every debt, and `returnHanded` is `return` on one that has no debt of its own.
 */
export type PlainEffect =
  | Exclude<Effect, 'draw' | 'skip' | 'counter' | 'revive'>
  | 'openLater'
  | 'cancelSome'
  | 'return'
  | 'returnHanded';

export type CardRule =
  | { effect: 'draw'; name: CardName; owed: number; answers: CardName[] }
  | { effect: 'skip'; name: CardName; answers: CardName[] }
  | { effect: 'partners'; names: CardName[] }
  | DebtRule
  | { effect: PlainEffect; name: CardName };

/** The effects that need no more than a card's name. Those that cannot come into play are left out. */
function plainSets(rules: Rules): Record<PlainEffect, CardSet> {
  const { cards, carriers, responses, returners } = ruleTableOf(rules);
  const { again, reverse, joker, notLast } = cards;
  const openLater = cards.open & (cards.draw | cards.skip | carriers);
  const open = cards.open & ~openLater;
  const cancel = cardsOf(cards.draw | carriers).reduce((set, top) => set & responses[top], cards.cancel);
  const single = rules.several === 'off' ? 0 : cards.single | again;
  return {
    ...{
      again,
      reverse,
      joker,
      open,
      openLater,
      cancel,
      cancelSome: cards.cancel & ~cancel,
      notLast,
      single,
    },
    return: returners & cards.draw,
    returnHanded: returners & carriers,
  };
}

export function cardRulesOf(rules: Rules): CardRule[] {
  const { cards, debts, partners } = ruleTableOf(rules);
  /** `alike` are all the cards with that effect, of which those of the rank answer a card with `counter`. */
  const byCounter = (set: CardSet, alike: CardSet): { name: CardName; answers: CardName[] }[] => [
    ...namesOf(set & cards.counter).map((name) => ({
      name,
      answers: answerNames(alike & rankSet(name.rank), cardOf(name.suit ?? 0, name.rank)),
    })),
    ...namesOf(set & ~cards.counter).map((name) => ({ name, answers: [] })),
  ];
  const drawers = cardsOf(cards.draw);
  const sets = plainSets(rules);
  // Where debts have rules of their own, those name all the answers.
  const answered = debtRulesOf(rules);
  const isUsual = answered.length === 0;
  return [
    ...[...new Set(drawers.map((card) => debts[card]))].flatMap((owed) =>
      byCounter(setOf(drawers.filter((card) => debts[card] === owed)), isUsual ? cards.draw : 0).map(
        (rule): CardRule => ({ effect: 'draw', owed, ...rule }),
      ),
    ),
    ...answered,
    ...(partners === 0 || !isUsual ? [] : [{ effect: 'partners', names: namesOf(partners) } as const]),
    ...byCounter(cards.skip, cards.skip).map((rule): CardRule => ({ effect: 'skip', ...rule })),
    ...(Object.keys(sets) as (keyof typeof sets)[]).flatMap((effect) =>
      namesOf(sets[effect]).map((name) => ({ effect, name })),
    ),
  ];
}

/** What the sentences about the whole game depend on, beside the options. */
export function traitsOf(rules: Rules): {
  hasAgain: boolean;
  hasReturns: boolean;
  doubles: boolean;
  /** Whether an over can follow another in a run. */
  oversJoin: boolean;
  /** Whether some cards of one rank can each be in a run, but not in the same one. */
  hasMixedRanks: boolean;
  open: CardName[];
  covered: CardName[];
} {
  const { cards, carriers, covered, doublers, joiners, returners } = ruleTableOf(rules);
  const runners = cardsOf(ALL_CARDS).filter((card) => joiners[card] !== 0);
  return {
    hasAgain: cards.again !== 0,
    hasReturns: (returners & (cards.draw | carriers)) !== 0,
    doubles: doublers !== 0,
    oversJoin: cardsOf(OVERS).some((over) => countCards(joiners[over]) > 1),
    hasMixedRanks: runners.some((card) => joiners[card] !== (setOf(runners) & rankSet(rankOf(card)))),
    open: namesOf(cards.open),
    covered: namesOf(covered),
  };
}
