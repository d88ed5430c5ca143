// How a run differs from the one in a checkpoint, in the words and flags with which runs are asked for.

import { quote } from '../../engine/input/errors.js';
import type { StoredEntrant } from '../../formats/parts.js';

type Fields = Record<string, unknown>;

/** By field of a run's identity, where its flag has another name. */
const WORDS: Record<string, string> = {
  players: 'the lineup',
  start: 'the strategy',
  opponents: '--against',
  yardsticks: '--measure',
  compared: '--compare',
  aims: '--aim',
  budget: '--games',
  gamesPerMatch: '--games',
  gamesPerVariant: '--games',
  mode: '--series',
  model: '--elo-model',
  axes: 'the order of --vary',
};
/** Each follows from the other field, and is told only if that is the same. */
const FOLLOWS: Record<string, string> = { axes: 'vary', metrics: 'aims', players: 'pairs', changes: 'rules' };

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const isEntrant = (value: unknown): value is StoredEntrant => isObject(value) && isObject(value.options);
const keysOf = (then: Fields, now: Fields): string[] => Object.keys({ ...then, ...now });

function isSame(then: unknown, now: unknown): boolean {
  if (!isObject(then) || !isObject(now)) return then === now;
  // An edit may change a plugin's name and defaults too. Its files are compared elsewhere.
  if (now.file && now.spec && then.spec === now.spec && then.hash !== now.hash) return true;
  // An entrant's label and spec only repeat its other fields, and its hash may cover its own output.
  const repeats = isEntrant(now) ? ['label', 'spec', 'hash'] : [];
  return keysOf(then, now).every((key) => repeats.includes(key) || isSame(then[key], now[key]));
}

function show(value: unknown): string {
  if (value === undefined || value === false) return 'not given';
  if (value === true) return 'given';
  if (Array.isArray(value)) return value.map(show).join(value.some(Array.isArray) ? ' and ' : ', ');
  if (!isObject(value)) return String(value);
  // An entrant, an aim or a file.
  return String(value.spec ?? value.text ?? value.file ?? 'given');
}

const change = (words: string, then: string, now: string): string =>
  then === now ? `${words} ${now} has other defaults now` : `${words} was ${then} and is now ${now}`;

const flagFor = (field: string): string =>
  WORDS[field] ?? `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

function eachChange(
  then: Fields,
  now: Fields,
  tell: (key: string, then: unknown, now: unknown) => string[],
): string[] {
  return keysOf(then, now).flatMap((key) =>
    isSame(then[key], now[key]) ? [] : tell(key, then[key], now[key]),
  );
}

function ruleChanges(then: unknown, now: unknown, prefix = ''): string[] {
  const text = (value: unknown): string => (value === undefined ? 'not set' : quote(value));
  return eachChange(Object(then), Object(now), (name, was, is) =>
    name === 'cards' || name === 'answers'
      ? ruleChanges(was, is, `${name}.`)
      : [change(`the rule ${prefix}${name}`, text(was), text(is))],
  );
}

function fieldChanges(field: string, then: unknown, now: unknown): string[] {
  if (field === 'rules' && (typeof then === 'string' || typeof now === 'string'))
    return [change('--mix', show(isObject(then) ? undefined : then), show(isObject(now) ? undefined : now))];
  if (field === 'changes' && !(then && now)) return [change('--vary preset', show(then), show(now))];
  if (field === 'rules' || field === 'changes') return ruleChanges(then, now);
  if (field === 'loggedGames') return ['the games to review are not the same'];
  if (field === 'from' && show(then) === show(now)) return [`${show(now)}, which --from names, has changed`];
  if (field === 'onFault') return [change('--on-fault', show(then ?? 'stop'), show(now ?? 'stop'))];
  if (field === 'vary' && then && now)
    return eachChange(Object(then), Object(now), (name, was, is) => [
      change(`--vary ${name}`, show(was), show(is)),
    ]);
  if (field === 'cardValues')
    return eachChange(Object(then), Object(now), (card, was, is) => [
      change(`--values ${card}`, show(was), show(is)),
    ]);
  if (field === 'scoring') return [change('--scoring', show(then ?? 'penalty'), show(now ?? 'penalty'))];
  if (['series', 'sprt'].includes(field) && isObject(then) && isObject(now))
    return eachChange(then, now, fieldChanges);
  return [change(flagFor(field), show(then), show(now))];
}

const commandOf = (kind: unknown): string =>
  kind === 'match' ? 'a match' : `prsi-sim ${kind === 'training' ? 'train' : String(kind).replace('-', ' ')}`;

/** In what was asked for. Whether the strategies' files are the same is no part of that. */
export function differencesOf(then: Fields, now: Fields): string[] {
  if (then.kind !== now.kind) return [`it was saved by ${commandOf(then.kind)}`];
  const differs = (field: string): boolean => !isSame(then[field], now[field]);
  return keysOf(then, now)
    .filter((field) => differs(field) && !differs(FOLLOWS[field]))
    .flatMap((field) => fieldChanges(field, then[field], now[field]));
}
