import { distance } from 'fastest-levenshtein';
import { InputError, quote } from './errors.js';
import { asTyped } from './pasted.js';

/** Lower case, without accents or typography: `Červená` becomes `cervena`. */
export function plainText(text: string): string {
  return asTyped(text).normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trim();
}

/** What `handSize`, `hand-size` and `HAND_SIZE` have in common. */
export function nameKey(name: string): string {
  return plainText(name).replace(/[\s_-]/g, '');
}

/** The slips that lie between two keys. Two letters that have changed places are one. */
function slipsBetween(typed: string, key: string): number {
  const swaps = Array.from(
    typed.slice(1),
    (next, at) => typed.slice(0, at) + next + typed[at] + typed.slice(at + 2),
  );
  return Math.min(distance(typed, key), ...swaps.map((swapped) => 1 + distance(swapped, key)));
}

/** The name that `typed` begins, is a slip or two from, or ends. A far one would only mislead. */
export function closeName(typed: string, names: readonly string[]): string | undefined {
  const key = nameKey(typed.slice(0, 100));
  const keys = names.map(nameKey);
  const slips = keys.map((other) => slipsBetween(key, other));
  const fewest = Math.min(...slips);
  const candidates = [
    keys.findIndex((other) => key.length >= 3 && other.startsWith(key)),
    fewest <= Math.min(3, Math.floor((key.length + 1) / 4)) ? slips.indexOf(fewest) : -1,
    keys.findIndex((other) => key.length >= 4 && other.endsWith(key)),
  ];
  return names[candidates.find((at) => at >= 0) ?? -1];
}

/** A sentence to put after another, with its space, or nothing. */
export const suggestion = (name: string | undefined): string =>
  name === undefined ? '' : ` Did you mean ${name}?`;

export const didYouMean = (typed: string, names: readonly string[]): string =>
  suggestion(closeName(typed, names));

/** The one of `names` that the user meant, however it was spelt. `what` says what kind of name it is. */
export function findName<Name extends string>(what: string, typed: string, names: readonly Name[]): Name {
  if (names.includes(typed as Name)) return typed as Name;
  const key = nameKey(typed);
  const found = names.find((name) => nameKey(name) === key);
  if (found !== undefined) return found;
  const known = names.length === 0 ? 'There are none.' : `Known: ${names.join(', ')}.`;
  throw new InputError(`unknown ${what} ${quote(typed.trim())}.${didYouMean(typed, names)} ${known}`);
}

/** Refuses a misspelt option, which JavaScript would silently ignore. */
export function checkKeys(options: object, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null)
    throw new InputError(`expected options, such as { ${known[0]}: … }.`);
  const unknown = Object.entries(options).find(([key, value]) => value !== undefined && !known.includes(key));
  if (unknown)
    throw new InputError(
      `unknown option ${quote(unknown[0])}.${didYouMean(unknown[0], known) || ` Known: ${known.join(', ')}.`}`,
    );
}
