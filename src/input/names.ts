import { closest } from 'fastest-levenshtein';
import { InputError, quote } from './errors.js';

/** Lower case, without accents: `Červená` becomes `cervena`. */
export function plainText(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trim();
}

/** What `handSize`, `hand-size` and `HAND_SIZE` have in common. */
export function nameKey(name: string): string {
  return plainText(name).replace(/[\s_-]/g, '');
}

export function nearestName(typed: string, names: readonly string[]): string {
  const keys = names.map(nameKey);
  const key = nameKey(typed.slice(0, 100));
  const longer = key.length >= 3 ? keys.find((candidate) => candidate.startsWith(key)) : undefined;
  return names[keys.indexOf(longer ?? closest(key, keys))];
}

/** The one of `names` that the user meant, however it was spelt. `what` says what kind of name it is. */
export function findName<Name extends string>(what: string, typed: string, names: readonly Name[]): Name {
  const key = nameKey(typed);
  const found = names.find((name) => name === typed) ?? names.find((name) => nameKey(name) === key);
  if (found !== undefined) return found;
  const help =
    names.length === 0
      ? 'There are none.'
      : `Did you mean ${nearestName(typed, names)}? Known: ${names.join(', ')}.`;
  throw new InputError(`unknown ${what} ${quote(typed.trim())}. ${help}`);
}

/** Refuses a misspelt option, which JavaScript would silently ignore. */
export function checkKeys(options: object, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null)
    throw new InputError(`expected options, such as { ${known[0]}: … }.`);
  const unknown = Object.entries(options).find(([key, value]) => value !== undefined && !known.includes(key));
  if (unknown)
    throw new InputError(
      `unknown option ${quote(unknown[0])}. Did you mean ${nearestName(unknown[0], known)}?`,
    );
}
