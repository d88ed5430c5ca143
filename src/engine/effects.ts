// What a card can do, and the rule `cards`, which says it in text such as `draw2+counter`.

import { Rank } from './cards.js';
import { MAX_ENTRY_LENGTH } from './entries.js';
import { InputError, quote } from './input/errors.js';
import { closeName, nameKey, suggestion } from './input/names.js';
import { rankText } from './notation.js';
import { checkSupported } from './unsupported.js';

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
  revive: 'Its debt brings back the next player, if they have just gone out.',
};
export type Effect = keyof typeof EFFECT_MEANINGS;
export const EFFECTS = Object.keys(EFFECT_MEANINGS) as Effect[];

/** What one card does. `draw` is the number of cards owed. */
export type CardEffects = { draw?: number } & Partial<Record<Exclude<Effect, 'draw'>, boolean>>;

export const MAX_DRAW = 8;
/** A card has at most one of these. */
export const EXCLUSIVE: Effect[] = ['draw', 'skip', 'cancel', 'again'];
/** An over goes on any card already, and its suit is followed. */
export const NOT_OF_OVERS: Effect[] = ['joker', 'open'];
const DRAWS = Array.from({ length: MAX_DRAW }, (_, at) => `draw${at + 1}`);
const WORDS = ['plain', ...DRAWS, ...EFFECTS.slice(1)];
const KNOWN = `Known: plain, draw1 to draw${MAX_DRAW}, ${EFFECTS.slice(1).join(', ')}.`;

export function effectsText(effects: CardEffects): string {
  const words = EFFECTS.filter((effect) => effects[effect]);
  return words.map((word) => (word === 'draw' ? `draw${effects.draw}` : word)).join('+') || 'plain';
}

/** Of a text that `readEffects` gave. */
export const effectsIn = (text: string): CardEffects =>
  Object.fromEntries(
    text.split('+').flatMap((word): [string, number | true][] => {
      if (word === 'plain') return [];
      return [DRAWS.includes(word) ? ['draw', DRAWS.indexOf(word) + 1] : [word, true]];
    }),
  );

function readWord(label: string, typed: string): string {
  const key = nameKey(typed);
  const word = WORDS.find((known) => nameKey(known) === key);
  if (word) return word;
  checkSupported(`${label} cannot be ${quote(typed.trim())}`, typed);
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
  const barred = words.filter(
    (word) => key[0] === rankText(Rank.Over) && NOT_OF_OVERS.includes(effectOf(word)),
  );
  if (barred.length > 0)
    return [`has ${barred[0]}, but an over stays wild: it takes neither joker nor open`, without(barred)];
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
  if (words.includes('revive') && effectOf(exclusive[0] ?? '') !== 'draw')
    return [
      'has revive, which needs a draw to bring a player back with',
      exclusive.length > 0 ? without(['revive']) : ['draw2', ...words],
    ];
  return undefined;
}

/** One entry's effects as people type them, in their one spelling and order. `key` is from `readCardKey`. */
export function readEffects(key: string, raw: unknown): string {
  const label = `cards.${key}`;
  if (typeof raw !== 'string' || raw.length > MAX_ENTRY_LENGTH)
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
