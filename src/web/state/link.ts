// A link carries the flags of `play`, after the #, which a browser never sends to the host.

import { InputError } from '../../engine/input/errors.js';
import { findName } from '../../engine/input/names.js';
import { readNumber, splitAssignment } from '../../engine/input/settings.js';
import { findPreset, readRules, resolveRules } from '../../engine/rules.js';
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
];
const OF_LOG = ['log', 'match', 'game', 'round'];
const REPEATED = ['rule', 'against'];

/** Which game of a log. What is left out is the first. */
export interface Place {
  match?: number;
  game?: number;
  round?: number;
}

/** `log` is the name of the log that `prsi-sim table` serves. */
export type Link = { choice: Choice } | { log: string; place: Place };

export function linkTo(choice: Choice): string {
  const words = [
    ...ruleFlags(choice),
    ...choice.opponents.flatMap((opponent) => ['--against', opponent]),
    ...seriesFlags(choice.series),
    ...['--seed', choice.seed],
  ];
  const pairs = words.flatMap((flag, at) => (at % 2 === 0 ? [[flag.slice(2), words[at + 1]]] : []));
  return `#${new URLSearchParams(pairs)}`;
}

function valuesIn(hash: string): Map<string, string[]> {
  if (hash.length > MAX_LENGTH) throw new InputError(`it is longer than ${MAX_LENGTH} characters.`);
  const pairs = [...new URLSearchParams(hash.slice(1))];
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
    values.has(key) ? readNumber(key, { min: 0, integer: true }, one(key)) : undefined;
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
  return { choice: readChoice({ rules, preset, opponents, series, seed: one('seed') }) };
}
