// Options that do nothing, because entries of the table `cards` replace them.
import { type CardSet, cardOf, cardSet, cardsOf, Rank, rankSet, Suit } from './cards.js';
import { entryFor } from './effects.js';
import { describeCards } from './notation.js';
import { ruleTableOf } from './rule-table.js';
import { OPTION_NAMES, type OptionName, type Preset, type Rules, resolveRules } from './rules.js';

/** The options that are short for entries of the table, and their cards. */
const SHORTHANDS: Partial<Record<OptionName, CardSet>> = {
  sevenPenalty: rankSet(Rank.Seven),
  sevenCounter: rankSet(Rank.Seven),
  noSevenLast: rankSet(Rank.Seven),
  aceCounter: rankSet(Rank.Ace),
  eightReverses: rankSet(Rank.Eight),
  greenKing: cardSet(cardOf(Suit.Leaves, Rank.King)),
};

/** A sentence, without its full stop, for each such option among those `given`. */
export function voidedOptions(rules: Rules, given: readonly string[]): string[] {
  const { partners } = ruleTableOf(rules);
  return Object.entries(SHORTHANDS).flatMap(([name, set]) => {
    const entries = cardsOf(set).map((card) => entryFor(rules.cards ?? {}, card));
    if (!given.includes(name) || entries.includes(undefined) || (name === 'greenKing' && partners !== 0))
      return [];
    return `The rule ${name} has no effect, because the table cards says what ${describeCards(set)} does: ${[...new Set(entries)].join(', ')}`;
  });
}

/** A whole rule set, as a result or a tuned file has it, singles out no option. */
export const namedOptions = (changes: Partial<Rules>): string[] =>
  OPTION_NAMES.every((name) => name === 'several' || name in changes) ? [] : Object.keys(changes);

/** `voidedOptions` for the changes to a preset. The number of players may be settled elsewhere, and makes no difference. */
export const voidedChanges = (changes: Partial<Rules>, preset?: Preset): string[] =>
  voidedOptions(resolveRules({ ...changes, players: 2 }, preset), namedOptions(changes));
