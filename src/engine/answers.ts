// The rule `answers`: what answers a debt that lies on a card, in text such as `K+U:same`.
import { type Card, type CardSet, suitOf, suitSet } from './cards.js';
import { CARD_KEYS, MAX_ENTRY_LENGTH, readCardKey } from './entries.js';
import { InputError, quote } from './input/errors.js';
import { nameKey } from './input/names.js';
import { findCards } from './notation.js';

export const NO_ANSWER = 'none';
/** After a rank: only in the printed suit of the top card. */
export const SAME = ':same';

/** In the order in which they are written. */
const WORDS = CARD_KEYS.flatMap((key) => (key.length === 1 ? [key, key + SAME] : key));

function readWord(label: string, typed: string): string {
  const named = typed.replace(/[:\s]same\s*$/i, '');
  const key = readCardKey(named, `${label} lists`);
  if (named === typed) return key;
  if (key.length === 1) return key + SAME;
  throw new InputError(`${label} lists ${key}${SAME}, but ${SAME} follows a rank, as in ${key[0]}${SAME}.`);
}

/** One entry as people type it, in its one spelling and order. `key` is from `readCardKey`. */
export function readAnswers(key: string, raw: unknown): string {
  const label = `answers.${key}`;
  // In a file, a rank such as 7 may be a number.
  const text = typeof raw === 'number' ? String(raw) : raw;
  if (typeof text !== 'string' || text.trim() === '' || text.length > MAX_ENTRY_LENGTH)
    throw new InputError(
      `${label} must be ranks and cards joined by +, such as "7+OH+U${SAME}", or ${NO_ANSWER}, not ${quote(raw)}.`,
    );
  if (nameKey(text) === NO_ANSWER) return NO_ANSWER;
  const words = text.split('+').map((typed) => readWord(label, typed));
  return WORDS.filter((word) => words.includes(word)).join('+');
}

const cardsNamed = (word: string, top: Card): CardSet =>
  word.endsWith(SAME) ? findCards(word[0]) & suitSet(suitOf(top)) : findCards(word);

/** The cards that a text from `readAnswers` lists, with `top` on top. */
export const listedIn = (text: string, top: Card): CardSet =>
  text === NO_ANSWER ? 0 : text.split('+').reduce((set, word) => set | cardsNamed(word, top), 0);
