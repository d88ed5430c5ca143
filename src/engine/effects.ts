// What a card can do, and the rule `cards`, which says it in text such as `draw2+counter`.

import { type Card, cardOf, Rank, rankOf } from './cards.js';
import { InputError, quote } from './input/errors.js';
import { closeName, didYouMean, nameKey, suggestion } from './input/names.js';
import { isPlay, namesSuit } from './moves.js';
import { cardText, findMove, findRank, RANK_NAMES, rankText } from './notation.js';

/** In the order in which they are written. */
export const EFFECT_MEANINGS = {
  draw: 'Puts a debt of that many cards on the next player.',
  skip: 'Puts a stop on the next player.',
  counter: 'Its debt or stop can be handed on, with a card of its rank that does the same.',
  again: 'Gives its player another turn.',
  reverse: 'Turns the direction of play.',
  joker: 'Fits on any card, unless its player faces a debt or a stop. It calls no suit.',
  open: 'Lets any card be played on it, once its own debt or stop is over.',
  cancel: 'Can be played against any debt, and then nobody draws.',
  notLast: 'Nobody may go out on it.',
  single: 'Is always played alone.',
};
export type Effect = keyof typeof EFFECT_MEANINGS;
export const EFFECTS = Object.keys(EFFECT_MEANINGS) as Effect[];

/** What one card does. `draw` is the number of cards owed. */
export type CardEffects = { draw?: number } & Partial<Record<Exclude<Effect, 'draw'>, boolean>>;

/** From a rank, such as `8`, or a card, such as `UL`, to its effects joined by `+`. */
export type CardEntries = Readonly<Record<string, string>>;

export const MAX_DRAW = 8;
/** A card has at most one of these. */
export const EXCLUSIVE: Effect[] = ['draw', 'skip', 'cancel', 'again'];
/** All that an over may have. */
export const OF_OVERS: Effect[] = ['notLast', 'single'];
const DRAWS = Array.from({ length: MAX_DRAW }, (_, at) => `draw${at + 1}`);
const WORDS = ['plain', ...DRAWS, ...EFFECTS.slice(1)];
const KNOWN = `Known: plain, draw1 to draw${MAX_DRAW}, ${EFFECTS.slice(1).join(', ')}.`;

/** Each rank, followed by its cards. */
const KEYS = Object.values(Rank).flatMap((rank) => [
  rankText(rank),
  ...[0, 1, 2, 3].map((suit) => cardText(cardOf(suit, rank))),
]);

export const ONLY_OVERS_ARE_WILD =
  'only the over names a suit. If another rank is wild at your table, call that one the over: the ranks differ in nothing else, so it is the same game with two names swapped. For a card that goes on anything but names no suit, use joker.';

export const asksForWild = (typed: string): boolean => /wild|namessuit|changesuit/.test(nameKey(typed));

export function effectsText(effects: CardEffects): string {
  const words = EFFECTS.filter((effect) => effects[effect]);
  return words.map((word) => (word === 'draw' ? `draw${effects.draw}` : word)).join('+') || 'plain';
}

/** Of a text that `readEntry` gave. */
export const effectsIn = (text: string): CardEffects =>
  Object.fromEntries(
    text.split('+').flatMap((word): [string, number | true][] => {
      if (word === 'plain') return [];
      return [DRAWS.includes(word) ? ['draw', DRAWS.indexOf(word) + 1] : [word, true]];
    }),
  );

export const entryFor = (entries: CardEntries, card: Card): string | undefined =>
  entries[cardText(card)] ?? entries[rankText(rankOf(card))];

/** A rank or a card in any spelling, as the table writes it. */
export function readCardKey(typed: string): string {
  const rank = findRank(typed);
  if (rank !== undefined) return rankText(rank);
  const card = findMove(typed);
  if (card !== undefined && isPlay(card) && !namesSuit(card)) return cardText(card);
  const hint = /^(j|jack|q|queen|bube|dame|dama|kluk)[hlab]?$/.test(nameKey(typed))
    ? ' The deck has unders (U) and overs (O) in place of jacks and queens, and the over is always the one that names a suit.'
    : `${didYouMean(typed, [...RANK_NAMES, ...KEYS])} Write a rank, as 8 or king, or a card, as UL or "zelený spodek".`;
  throw new InputError(`cards has an entry for ${quote(typed.trim())}, which is no rank or card.${hint}`);
}

function readWord(label: string, typed: string): string {
  const key = nameKey(typed);
  const word = WORDS.find((known) => nameKey(known) === key);
  if (word) return word;
  if (asksForWild(key))
    throw new InputError(`${label} cannot be ${quote(typed.trim())}: ${ONLY_OVERS_ARE_WILD}`);
  if (/^(|none|no|off|nothing|normal)$/.test(key))
    throw new InputError(`${label} lacks an effect. For none, write plain. ${KNOWN}`);
  const [, count] = /^(?:draw|\+)?(\d*)$/.exec(key) ?? [];
  const parts = typed
    .trim()
    .split(/[\s,;]+/)
    .map((part) => closeName(part, WORDS));
  const joined = parts.includes(undefined) ? undefined : parts.join('+');
  const nearest = count === undefined ? joined : `draw${Math.max(1, Math.min(MAX_DRAW, Number(count || 2)))}`;
  throw new InputError(
    `${label} has the unknown effect ${quote(typed.trim())}.${suggestion(nearest)} ${KNOWN}`,
  );
}

/** What is wrong with a card's effects, and the nearest that would do. */
function contradictionIn(key: string, words: string[]): [reason: string, nearest: string[]] | undefined {
  const effectOf = (word: string): Effect => (DRAWS.includes(word) ? 'draw' : (word as Effect));
  const without = (dropped: string[]): string[] => words.filter((word) => !dropped.includes(word));
  const twice = words.find((word, at) => words.indexOf(word) !== at);
  if (twice) return [`has ${twice} twice`, [...new Set(words)]];
  if (words.includes('plain'))
    return words.length > 1 ? ['has plain, which stands alone', without(['plain'])] : undefined;
  const barred = words.filter((word) => key[0] === rankText(Rank.Over) && !OF_OVERS.includes(effectOf(word)));
  if (barred.length > 0)
    return [
      `has ${barred[0]}, but an over stays wild and takes only plain, notLast and single`,
      without(barred),
    ];
  const exclusive = words.filter((word) => EXCLUSIVE.includes(effectOf(word)));
  if (exclusive.length > 1)
    return [
      `has both ${exclusive[0]} and ${exclusive[1]}, but a card has at most one of ${EXCLUSIVE.join(', ')}`,
      without(exclusive.slice(1)),
    ];
  if (words.includes('counter') && !['draw', 'skip'].includes(effectOf(exclusive[0] ?? '')))
    return [
      'has counter, which needs a draw or a skip to answer',
      exclusive.length > 0 ? without(['counter']) : ['skip', ...words],
    ];
  return undefined;
}

/** One entry's effects as people type them, in their one spelling and order. `key` is from `readCardKey`. */
export function readEntry(key: string, raw: unknown): string {
  const label = `cards.${key}`;
  if (typeof raw !== 'string' || raw.length > 200)
    throw new InputError(`${label} must be effects joined by +, such as "draw2+counter", not ${quote(raw)}.`);
  // A + at the start, as in +2, joins nothing.
  const words = raw
    .trim()
    .split(/(?!^)\+/)
    .map((typed) => readWord(label, typed));
  const [reason, first] = contradictionIn(key, words) ?? [];
  if (!first) return effectsText(effectsIn(words.join('+')));
  let nearest = first;
  for (let next = contradictionIn(key, nearest); next; next = contradictionIn(key, nearest))
    nearest = next[1];
  throw new InputError(`${label} ${reason}.${suggestion(nearest.join('+') || 'plain')}`);
}

/** A later table replaces single entries. The order is always the same, so equal tables are written alike. */
export function mergeEntries(...tables: (CardEntries | undefined)[]): CardEntries {
  const all: CardEntries = Object.assign({}, ...tables);
  return Object.freeze(Object.fromEntries(KEYS.flatMap((key) => (key in all ? [[key, all[key]]] : []))));
}

export function readEntries(typed: (readonly [string, unknown])[]): CardEntries {
  const entries: Record<string, string> = {};
  for (const [name, raw] of typed) {
    const key = readCardKey(name);
    if (raw === undefined) continue;
    if (key in entries) throw new InputError(`cards.${key} is set twice.`);
    entries[key] = readEntry(key, raw);
  }
  return mergeEntries(entries);
}
