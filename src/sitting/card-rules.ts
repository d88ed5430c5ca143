// What the special cards do, read off the rule table, for a language to put into words.
import { type CardName, type CardSet, cardsOf, namesOf, setOf } from '../engine/cards.js';
import { ruleTableOf } from '../engine/rule-table.js';
import type { Rules } from '../engine/rules.js';

export type CardRule =
  | { effect: 'draw'; name: CardName; owed: number; hasCounter: boolean }
  | { effect: 'skip'; name: CardName; hasCounter: boolean }
  | { effect: 'partners'; names: CardName[] }
  | { effect: 'reverse' | 'open' | 'notLast' | 'return'; name: CardName };

export function cardRulesOf(rules: Rules): CardRule[] {
  const { cards, debts, partners, returners } = ruleTableOf(rules);
  const byCounter = (set: CardSet): { name: CardName; hasCounter: boolean }[] =>
    [true, false].flatMap((hasCounter) =>
      namesOf(set & (hasCounter ? cards.counter : ~cards.counter)).map((name) => ({ name, hasCounter })),
    );
  const drawers = cardsOf(cards.draw);
  const sets = { reverse: cards.reverse, open: cards.open, notLast: cards.notLast, return: returners };
  return [
    ...[...new Set(drawers.map((card) => debts[card]))].flatMap((owed) =>
      byCounter(setOf(drawers.filter((card) => debts[card] === owed))).map(
        (rule): CardRule => ({ effect: 'draw', owed, ...rule }),
      ),
    ),
    ...(partners === 0 ? [] : [{ effect: 'partners', names: namesOf(partners) } as const]),
    ...byCounter(cards.skip).map((rule): CardRule => ({ effect: 'skip', ...rule })),
    ...(Object.keys(sets) as (keyof typeof sets)[]).flatMap((effect) =>
      namesOf(sets[effect]).map((name) => ({ effect, name })),
    ),
  ];
}
