// What answers each debt and what becomes of it, for rules under which a card's own effects do not tell.
import { SAME } from '../engine/answers.js';
import {
  type Card,
  type CardName,
  type CardSet,
  cardSet,
  cardsOf,
  hasCard,
  namesOf,
  OVERS,
  rankOf,
  rankSet,
  setOf,
  suitOf,
} from '../engine/cards.js';
import { entryFor } from '../engine/entries.js';
import { rankText } from '../engine/notation.js';
import { type RuleTable, ruleTableOf } from '../engine/rule-table.js';
import type { Rules } from '../engine/rules.js';

const FATES = ['added', 'doubled', 'ended', 'handedOn', 'sentBack'] as const;
/** What an answer does to a debt. */
export type Fate = (typeof FATES)[number];

/** With `isSame`, the one card of the rank that has the top card's printed suit. */
export type AnswerName = CardName & { isSame?: boolean };

export interface DebtRule {
  effect: 'answered';
  /** The cards that the debt lies on. */
  names: CardName[];
  /** Whether they only handed it on. */
  isHandedOn: boolean;
  /** An over's suit would be taken for the one that it named. */
  isOnOver: boolean;
  ways: { fate: Fate; names: AnswerName[] }[];
}

function fateOf({ cards, doublers }: RuleTable, answer: Card): Fate {
  if (hasCard(cards.cancel, answer)) return 'ended';
  if (hasCard(cards.draw, answer)) return hasCard(doublers, answer) ? 'doubled' : 'added';
  return hasCard(cards.reverse, answer) ? 'sentBack' : 'handedOn';
}

/** The top card is no answer to itself, though its rank may be. */
export function answerNames(answers: CardSet, top: Card): CardName[] {
  const rank = rankSet(rankOf(top));
  return namesOf((answers & rank) === rank ? answers : answers & ~cardSet(top));
}

function waysOf(rules: Rules, top: Card): DebtRule['ways'] {
  const table = ruleTableOf(rules);
  const listed = entryFor(rules.answers, top)?.split('+') ?? [];
  const relative = ({ rank, suit }: CardName): AnswerName =>
    suit === suitOf(top) && listed.includes(rankText(rank) + SAME) ? { rank, isSame: true } : { rank, suit };
  return FATES.flatMap((fate) => {
    const answers = setOf(cardsOf(table.responses[top]).filter((card) => fateOf(table, card) === fate));
    const names = answerNames(answers, top).map(relative);
    return names.length > 0 ? { fate, names } : [];
  });
}

/** Cards that are answered alike share a rule. There are none if all debts go by `counter`, `cancel` and adding. */
export function debtRulesOf(rules: Rules): DebtRule[] {
  const { cards, carriers, doublers } = ruleTableOf(rules);
  const bearers = [...cardsOf(cards.draw), ...cardsOf(carriers)];
  if (doublers === 0 && !bearers.some((card) => entryFor(rules.answers, card))) return [];
  const keys = bearers.map((top) => JSON.stringify([hasCard(carriers, top), waysOf(rules, top)]));
  return [...new Set(keys)].map((key) => {
    const tops = bearers.filter((_, at) => keys[at] === key);
    return {
      effect: 'answered',
      names: namesOf(setOf(tops)),
      isHandedOn: hasCard(carriers, tops[0]),
      isOnOver: (setOf(tops) & OVERS) !== 0,
      ways: waysOf(rules, tops[0]),
    };
  });
}
