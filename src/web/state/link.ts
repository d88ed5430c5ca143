// A link carries the flags of `play`, after the #, which a browser never sends to the host.

import { InputError } from '../../engine/input/errors.js';
import { findName } from '../../engine/input/names.js';
import { readNumber, splitAssignment } from '../../engine/input/settings.js';
import { keyOf } from '../../engine/rng.js';
import { findPreset, readRules, resolveRules } from '../../engine/rules.js';
import type { Place } from '../../formats/page.js';
import { ruleFlags, seriesFlags } from '../../sim/flags.js';
import type { SeriesChoice } from '../../sim/series-setup.js';
import { type Choice, fitted, readChoice } from './choice.js';
import { USUAL_OPPONENT } from './opponents.js';

const MAX_LENGTH = 8192;
const OF_GAME = [
  'preset',
  'rule',
  'against',
  'series',
  'max-games',
  'limit',
  'values',
  'scoring',
  'double',
  'seed',
  'game',
  'hands',
  'check',
];
const MAX_GAME = 1e9;
const OF_LOG = ['log', 'match', 'game', 'round'];
const REPEATED = ['rule', 'against'];

/** `log` is the name of the log that `prsi-sim table` serves. */
export type Link = { choice: Choice } | { log: string; place: Place };

export class CutLink extends InputError {}

const checkOf = (pairs: string[][]): string => (keyOf(JSON.stringify(pairs))[0] >>> 0).toString(36);

export function linkTo(choice: Choice): string {
  const words = [
    ...ruleFlags(choice),
    ...choice.opponents.flatMap((opponent) => ['--against', opponent]),
    ...seriesFlags(choice.series),
    ...['--seed', choice.seed],
    ...(choice.first ? ['--game', String(choice.first.game)] : []),
    ...(choice.first?.handSizes ? ['--hands', choice.first.handSizes.join()] : []),
  ];
  const pairs = words.flatMap((flag, at) => (at % 2 === 0 ? [[flag.slice(2), words[at + 1]]] : []));
  // It comes first, so that a link which is cut anywhere still has it.
  return `#${new URLSearchParams([['check', checkOf(pairs)], ...pairs])}`;
}

function valuesIn(hash: string): Map<string, string[]> {
  if (hash.length > MAX_LENGTH) throw new InputError(`it is longer than ${MAX_LENGTH} characters.`);
  const pairs = [...new URLSearchParams(hash.slice(1))];
  const [[firstKey, check] = [], ...rest] = pairs;
  if (firstKey && 'check'.startsWith(firstKey) && check !== checkOf(rest))
    throw new CutLink('it is cut short or changed. To edit a link, take its check out.');
  const known = pairs.some(([key]) => key === 'log') ? OF_LOG : OF_GAME;
  const values = new Map<string, string[]>();
  for (const [typed, value] of pairs) {
    const key = findName('setting', typed, known);
    if (value.includes('\ufffd')) throw new InputError(`its ${key} is cut or garbled.`);
    if (values.has(key) && !REPEATED.includes(key)) throw new InputError(`${key} is set twice.`);
    values.set(key, [...(values.get(key) ?? []), value]);
  }
  return values;
}

export function readLink(hash: string): Link {
  const values = valuesIn(hash);
  const one = (key: string): string | undefined => values.get(key)?.[0];
  const number = (key: string): number | undefined =>
    values.has(key)
      ? readNumber(
          key,
          { min: 0, max: key === 'game' && !values.has('log') ? MAX_GAME : undefined, integer: true },
          one(key),
        )
      : undefined;
  const log = one('log');
  if (log !== undefined)
    return { log, place: { match: number('match'), game: number('game'), round: number('round') } };
  const named = values.get('against') ?? [USUAL_OPPONENT];
  const preset = values.has('preset') ? findPreset(one('preset') as string) : undefined;
  const changes = readRules((values.get('rule') ?? []).map(splitAssignment));
  const rules = resolveRules({ players: named.length + 1, ...changes }, preset);
  const series = {
    series: one('series') as SeriesChoice['series'],
    maxGames: number('max-games'),
    limit: number('limit'),
    values: one('values'),
    scoring: one('scoring') as SeriesChoice['scoring'],
    double: one('double'),
  };
  const opponents = fitted(named, Math.max(named.length, rules.players - 1));
  const handSizes = one('hands')
    ?.split(',')
    .map((size) => readNumber('hands', { min: 1, integer: true }, size));
  const first = values.has('game') || handSizes ? { game: number('game') ?? 0, handSizes } : undefined;
  if (handSizes && series.series) throw new InputError('hands applies only to a single game.');
  return { choice: readChoice({ rules, preset, opponents, series, seed: one('seed'), first }) };
}
