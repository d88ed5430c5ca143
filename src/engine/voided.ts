// Rules that do nothing, because entries of the tables replace them or leave them nothing to do.
import { ALL_CARDS, type CardSet, cardOf, cardSet, cardsOf, Rank, rankSet, Suit } from './cards.js';
import { effectsText } from './effects.js';
import { entryFor } from './entries.js';
import { cardText, describeCards } from './notation.js';
import { ruleTableOf } from './rule-table.js';
import {
  effectsOf,
  flatRules,
  isWider,
  OPTION_NAMES,
  OPTIONAL,
  type OptionName,
  type Preset,
  type Rules,
  resolveRules,
} from './rules.js';

/** The options that are short for entries of the table, and their cards. */
const SHORTHANDS: Partial<Record<OptionName, CardSet>> = {
  sevenPenalty: rankSet(Rank.Seven),
  sevenCounter: rankSet(Rank.Seven),
  noSevenLast: rankSet(Rank.Seven),
  aceCounter: rankSet(Rank.Ace),
  eightReverses: rankSet(Rank.Eight),
  greenKing: cardSet(cardOf(Suit.Leaves, Rank.King)),
};

const BY_ANSWERS = 'because the table answers says what answers those debts';
const RED_SEVEN = cardSet(cardOf(Suit.Hearts, Rank.Seven));

function whyVoid(rules: Rules, name: string): string | undefined {
  const { cards, partners, carriers } = ruleTableOf(rules);
  const bearers = cards.draw | carriers;
  const entriesIn = (table: Rules['cards'], set: CardSet): (string | undefined)[] =>
    cardsOf(set).map((card) => entryFor(table, card));
  if (name.startsWith('answers.')) {
    const isBorne = cardsOf(bearers).some((card) => `answers.${cardText(card)}`.startsWith(name));
    return isBorne ? undefined : 'has no effect, because no debt can lie on such a card';
  }
  if (name === 'redSevenReturns' && rules.redSevenReturns && (RED_SEVEN & bearers) === 0)
    return `brings nobody back, because the table cards leaves ${describeCards(RED_SEVEN)} without a draw`;
  if (name === 'greenKing' && partners !== 0)
    return entriesIn(rules.answers, partners).includes(undefined)
      ? undefined
      : `stacks nothing, ${BY_ANSWERS}`;
  const set = SHORTHANDS[name as OptionName] ?? 0;
  const entries = entriesIn(rules.cards, set);
  if (set !== 0 && !entries.includes(undefined))
    return `has no effect, because the table cards says what ${describeCards(set)} does: ${[...new Set(entries)].join(', ')}`;
  if (name === 'sevenCounter' && !entriesIn(rules.answers, set).includes(undefined))
    return `has no effect, ${BY_ANSWERS}`;
  return name === 'greenKing' && rules.greenKing === 'stack'
    ? 'stacks nothing, because the table cards leaves 7L without a draw'
    : undefined;
}

/** A sentence, without its full stop, for each such option among those `given`. */
export const voidedOptions = (rules: Rules, given: readonly string[]): string[] =>
  (isWider(rules) ? given : []).flatMap((name) => {
    const why = whyVoid(rules, name);
    return why ? `The rule ${name} ${why}` : [];
  });

/** Equal for rule sets that give the same game, however they say so. */
export function gameKey(rules: Rules): string {
  const others = OPTION_NAMES.filter((name) => !(name in SHORTHANDS)).map((name) => rules[name]);
  const effects = cardsOf(ALL_CARDS).map((card) =>
    effectsText({ ...effectsOf(rules, card), counter: false }),
  );
  const { cards, carriers, responses } = ruleTableOf(rules);
  const answers = cardsOf(cards.draw | cards.skip | carriers).map((card) => responses[card] & ~cardSet(card));
  return [...others, ...effects, ...answers].join();
}

/** Whether the tables leave an option nothing to decide, whatever its value. */
export const isOverridden = (rules: Rules, name: OptionName): boolean =>
  /^(has no effect|brings nobody)/.test(
    whyVoid(resolveRules({ ...rules, redSevenReturns: true }), name) ?? '',
  );

/** A whole rule set, as a result or a saved file has it, singles out no option. It may suit any number of players. */
export const namedOptions = (changes: Partial<Rules>): string[] =>
  OPTION_NAMES.every(
    (name) => name in changes || name === 'players' || OPTIONAL.some((optional) => optional === name),
  )
    ? []
    : Object.keys(flatRules(changes));

/** `voidedOptions` for the changes to a preset. The number of players may be settled elsewhere, and makes no difference. */
export const voidedChanges = (changes: Partial<Rules>, preset?: Preset): string[] =>
  voidedOptions(resolveRules({ ...changes, players: 2 }, preset), namedOptions(changes));
