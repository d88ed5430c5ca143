// The files of a league's folder.
import * as v from 'valibot';
import { MAX_PLAYERS } from '../engine/rules.js';
import { byName, counts, moveTime, preset, real, rules, values, whole } from './parts.js';

export const MAX_NAMES = 200;
export const MAX_VERSIONS = 5000;
export const MAX_LEAGUE_GAMES = 1e9;
export const MAX_NAME_LENGTH = 60;

/** The built-ins that are in every league, as version 0. */
export const ANCHORS = ['random', 'greedy', 'mcts', 'grandmaster'];
/** The one whose rating is fixed. */
export const YARDSTICK = { name: 'greedy', elo: 1000 };

/** What a league's result has in the place of the seed. */
export const HIDDEN_SEED = 'hidden';

/** A name is part of a path, so it can lead nowhere else. */
export const NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u;
const name = v.pipe(v.string(), v.regex(NAME), v.maxLength(MAX_NAME_LENGTH));
const innerPath = v.pipe(
  v.string(),
  v.check((path) => !/^([a-z]:)?[/\\]|(^|[/\\])\.\.([/\\]|$)/i.test(path), 'a path leads out of the copy'),
);

const version = v.object({
  name,
  version: v.pipe(whole, v.minValue(1)),
  /** What was added: a path from the folder that holds the league, or else the strategy as it was typed. */
  source: v.string(),
  /** Those that it meets beside the built-ins, such as `dan@2`. They are settled when it is added. */
  rivals: v.pipe(v.array(v.string()), v.maxLength(MAX_NAMES)),
  /** Why it did not pass `check`. */
  problem: v.optional(v.string()),
  isUnrepeatable: v.optional(v.literal(true)),
  isRemoved: v.optional(v.literal(true)),
});
export type Version = v.InferOutput<typeof version>;

/** `league.json`. */
export const manifest = v.object({
  format: whole,
  rules,
  preset,
  /** At each table. */
  games: v.pipe(whole, v.minValue(1), v.maxValue(MAX_LEAGUE_GAMES)),
  moveTimeout: v.pipe(real, v.minValue(0), v.maxValue(86_400)),
  /** Of the seed, which has a file of its own. */
  seedDigest: v.string(),
  /** In the order in which they were added. */
  versions: v.pipe(v.array(version), v.maxLength(MAX_VERSIONS)),
});
export type Manifest = v.InferOutput<typeof manifest>;

/** `bots/NAME@VERSION.json`: how to start the copy in the folder of the same name. Paths are from there. */
export const copy = v.object({
  format: whole,
  /** One of these three. */
  file: v.optional(innerPath),
  command: v.optional(v.pipe(v.array(v.string()), v.minLength(1))),
  builtIn: v.optional(v.string()),
  options: values,
  /** The files that the bot itself writes, and that may therefore differ from their digests. */
  outputs: v.optional(v.array(v.string())),
  /** Each file's digest when it was added. */
  files: v.pipe(
    byName(v.string()),
    v.check(
      (files) => Object.keys(files).every((path) => v.is(innerPath, path)),
      'a path leads out of the copy',
    ),
  ),
});
export type Copy = v.InferOutput<typeof copy>;

/** The games of one table, from its first deal on. Lists are by player. */
const record = v.object({
  deals: whole,
  /** By group of deals. */
  wins: v.pipe(v.array(counts), v.maxLength(MAX_PLAYERS)),
  /** The games that each forfeited, the numbers of the first few, and how many of everybody's were on time. */
  faults: v.optional(v.object({ counts, games: v.array(counts), onTime: whole })),
  /** What the player did for which it was set aside. */
  deed: v.optional(v.string()),
  times: v.optional(v.array(moveTime)),
});
export type TableRecord = v.InferOutput<typeof record>;

/** `games/NAME@VERSION.json`: the tables that were set when that version was added. */
export const games = v.object({
  format: whole,
  /** Those of its games, so that an edit of the league's cannot mix two kinds. */
  rules,
  /** Why it did not start in the last run. The next one tries again. */
  unable: v.optional(v.string()),
  /** By the other players. */
  tables: v.record(v.string(), record),
});
export type Games = v.InferOutput<typeof games>;

export const labelOf = ({ name, version }: { name: string; version: number }): string =>
  version === 0 ? name : `${name}@${version}`;

export const isPlayable = ({ problem, isRemoved }: Version): boolean => !problem && !isRemoved;
