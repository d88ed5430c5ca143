// The debts that a position can have, for refusing one that cannot occur.
import { type Card, type CardSet, cardSet, cardsOf, hasCard } from './cards.js';
import { debtAfter, type RuleTable } from './rule-table.js';

/** Where many cards answer each other, the chains are past counting. */
const MOST_CHAINS = 5000;

/** Every debt that `top` can have been played onto, 0 included, by a chain of `available` cards. Nothing if there is no telling. */
export function debtsOnto(table: RuleTable, top: Card, available: CardSet): number[] | undefined {
  const { cards, carriers, responses, joiners } = table;
  const known = new Map<string, number[]>();
  const onto = (card: Card, left: CardSet): number[] => {
    const key = `${card} ${left}`;
    if (known.size > MOST_CHAINS) return [];
    if (known.has(key)) return known.get(key) as number[];
    const debts = cardsOf(left)
      .filter((earlier) => hasCard(responses[earlier] | joiners[earlier], card))
      .flatMap((earlier) =>
        onto(earlier, left & ~cardSet(earlier)).map((debt) => debtAfter(table, debt, earlier)),
      );
    known.set(key, [...new Set([0, ...debts])]);
    return known.get(key) as number[];
  };
  const debts = onto(top, (cards.draw | carriers) & available & ~cardSet(top));
  return known.size > MOST_CHAINS ? undefined : debts;
}
