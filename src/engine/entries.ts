// The rules `cards` and `answers` are tables, with an entry for a rank or a card.
import { type Card, cardOf, Rank, rankOf } from './cards.js';
import { InputError, quote } from './input/errors.js';
import { didYouMean, nameKey } from './input/names.js';
import { cardText, findCards, namesText, RANK_NAMES, rankText } from './notation.js';
import { UNSUPPORTED } from './unsupported.js';

/** From a rank, such as `8`, or a card, such as `UL`, to words that are joined by `+`. */
export type CardEntries = Readonly<Record<string, string>>;

export const MAX_ENTRY_LENGTH = 200;

/** Each rank, followed by its cards. */
export const CARD_KEYS = Object.values(Rank).flatMap((rank) => [
  rankText(rank),
  ...[0, 1, 2, 3].map((suit) => cardText(cardOf(suit, rank))),
]);

export const entryFor = (entries: CardEntries | undefined, card: Card): string | undefined =>
  entries?.[cardText(card)] ?? entries?.[rankText(rankOf(card))];

function hintFor(typed: string): string {
  if (/^(j|jack|q|queen|bube|dame|dama|kluk)[hlab]?$/.test(nameKey(typed)))
    return ' The deck has unders (U) and overs (O) in place of jacks and queens, and the over is always the one that names a suit.';
  if (/^([2-6][hlab]?|two|three|four|five|six|jokers?|zolik)$/.test(nameKey(typed)))
    return ` That is because ${UNSUPPORTED.deck.answer}`;
  return `${didYouMean(typed, [...RANK_NAMES, ...CARD_KEYS])} Write a rank, as 8 or king, or a card, as UL or "zelený spodek".`;
}

/** A rank or a card in any spelling, as a table writes it. `subject` starts the message for anything else. */
export function readCardKey(typed: string, subject = 'cards has an entry for'): string {
  const [key] = namesText(findCards(typed));
  if (key) return key;
  throw new InputError(`${subject} ${quote(typed.trim())}, which is no rank or card.${hintFor(typed)}`);
}

/** A later table replaces single entries. The order is always the same, so equal tables are written alike. */
export function mergeEntries(...tables: (CardEntries | undefined)[]): CardEntries {
  const all: CardEntries = Object.assign({}, ...tables);
  const keys = Object.keys(all).sort((a, b) => CARD_KEYS.indexOf(a) - CARD_KEYS.indexOf(b));
  return Object.freeze(Object.fromEntries(keys.map((key) => [key, all[key]])));
}
