// What the special cards do, read off the rule table, for a language to put into words.
import {
  ALL_CARDS,
  type CardName,
  type CardSet,
  cardOf,
  cardSet,
  cardsOf,
  namesOf,
  rankOf,
  rankSet,
  setOf,
} from '../engine/cards.js';
import type { Effect } from '../engine/effects.js';
import { ruleTableOf } from '../engine/rule-table.js';
import type { Rules } from '../engine/rules.js';

/** `openLater` is `open` on a card whose own debt or stop comes first. */
export type PlainEffect = Exclude<Effect, 'draw' | 'skip' | 'counter' | 'revive'> | 'openLater' | 'return';

export type CardRule =
  | { effect: 'draw'; name: CardName; owed: number; answers: CardName[] }
  | { effect: 'skip'; name: CardName; answers: CardName[] }
  | { effect: 'partners'; names: CardName[] }
  | { effect: PlainEffect; name: CardName };

/** The effects that need no more than a card's name. Those that cannot come into play are left out. */
function plainSets(rules: Rules): Record<PlainEffect, CardSet> {
  const { cards, returners } = ruleTableOf(rules);
  const { again, reverse, joker, cancel, notLast } = cards;
  const openLater = cards.open & (cards.draw | cards.skip);
  const open = cards.open & ~openLater;
  const single = rules.several === 'off' ? 0 : cards.single | again;
  return { again, reverse, joker, open, openLater, cancel, notLast, single, return: returners & cards.draw };
}

export function cardRulesOf(rules: Rules): CardRule[] {
  const { cards, debts, partners } = ruleTableOf(rules);
  /** `alike` are all the cards with that effect, of which those of the rank answer a card with `counter`. */
  const byCounter = (set: CardSet, alike: CardSet): { name: CardName; answers: CardName[] }[] => [
    ...namesOf(set & cards.counter).map((name) => {
      const own = name.suit === undefined ? 0 : cardSet(cardOf(name.suit, name.rank));
      const mates = alike & rankSet(name.rank);
      return { name, answers: namesOf(mates === rankSet(name.rank) ? mates : mates & ~own) };
    }),
    ...namesOf(set & ~cards.counter).map((name) => ({ name, answers: [] })),
  ];
  const drawers = cardsOf(cards.draw);
  const sets = plainSets(rules);
  return [
    ...[...new Set(drawers.map((card) => debts[card]))].flatMap((owed) =>
      byCounter(setOf(drawers.filter((card) => debts[card] === owed)), cards.draw).map(
        (rule): CardRule => ({ effect: 'draw', owed, ...rule }),
      ),
    ),
    ...(partners === 0 ? [] : [{ effect: 'partners', names: namesOf(partners) } as const]),
    ...byCounter(cards.skip, cards.skip).map((rule): CardRule => ({ effect: 'skip', ...rule })),
    ...(Object.keys(sets) as (keyof typeof sets)[]).flatMap((effect) =>
      namesOf(sets[effect]).map((name) => ({ effect, name })),
    ),
  ];
}

export const hasAgain = (rules: Rules): boolean => ruleTableOf(rules).cards.again !== 0;

/** Whether some cards of one rank can each be in a run, but not in the same one. */
export function hasMixedRanks(rules: Rules): boolean {
  const { joiners } = ruleTableOf(rules);
  const runners = cardsOf(ALL_CARDS).filter((card) => joiners[card] !== 0);
  return runners.some((card) => joiners[card] !== (setOf(runners) & rankSet(rankOf(card))));
}
