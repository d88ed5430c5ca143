// Options that do nothing, because entries of the table `cards` replace them.
import { ALL_CARDS, type CardSet, cardOf, cardSet, cardsOf, Rank, rankSet, Suit } from './cards.js';
import { effectsText, entryFor } from './effects.js';
import { describeCards } from './notation.js';
import { effectsOf, ruleTableOf } from './rule-table.js';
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

function whyVoid(rules: Rules, name: string): string | undefined {
  const { cards, partners, returners } = ruleTableOf(rules);
  const set = SHORTHANDS[name as OptionName] ?? 0;
  const entries = cardsOf(set).map((card) => entryFor(rules.cards ?? {}, card));
  if (name === 'redSevenReturns' && returners !== 0 && (returners & cards.draw) === 0)
    return `brings nobody back, because the table cards leaves ${describeCards(returners)} without a draw`;
  if (name === 'greenKing' && partners !== 0) return undefined;
  if (set !== 0 && !entries.includes(undefined))
    return `has no effect, because the table cards says what ${describeCards(set)} does: ${[...new Set(entries)].join(', ')}`;
  return name === 'greenKing' && rules.greenKing === 'stack'
    ? 'stacks nothing, because the table cards leaves 7L without a draw'
    : undefined;
}

/** A sentence, without its full stop, for each such option among those `given`. */
export const voidedOptions = (rules: Rules, given: readonly string[]): string[] =>
  given.flatMap((name) => {
    const why = whyVoid(rules, name);
    return why ? `The rule ${name} ${why}` : [];
  });

/** Equal for rule sets that give the same game, however they say so. */
export function gameKey(rules: Rules): string {
  const others = OPTION_NAMES.filter((name) => !(name in SHORTHANDS)).map((name) => rules[name]);
  const effects = cardsOf(ALL_CARDS).map((card) => effectsText(effectsOf(rules, card)));
  return [...others, ...effects, ruleTableOf(rules).partners].join();
}

/** A whole rule set, as a result or a tuned file has it, singles out no option. */
export const namedOptions = (changes: Partial<Rules>): string[] =>
  OPTION_NAMES.every((name) => name === 'several' || name in changes) ? [] : Object.keys(changes);

/** `voidedOptions` for the changes to a preset. The number of players may be settled elsewhere, and makes no difference. */
export const voidedChanges = (changes: Partial<Rules>, preset?: Preset): string[] =>
  voidedOptions(resolveRules({ ...changes, players: 2 }, preset), namedOptions(changes));
