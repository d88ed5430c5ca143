// The flags that several commands share, and how they become the library's options.
import { InputError } from '../engine/input/errors.js';
import { readNumber, splitAssignment } from '../engine/input/settings.js';
import { findPreset, mergeRules, PRESET_NAMES, readRules } from '../engine/rules.js';
import type { RuleOptions } from '../experiments/setup.js';
import type { PairOptions } from '../experiments/variants/pairs.js';
import { SERIES_MODES } from '../formats/constants.js';
import { FORMAT_NAMES } from '../report/formats.js';
import type { RunOptions } from '../run/plan.js';
import { LETTERS } from '../sim/flags.js';
import { type FlagGroup, HIDDEN, repeatable } from './command.js';

const SHARED = {
  '--a <strategy>': 'another way to name the strategy',
  '--pairs <list>': repeatable(
    'in place of --a and --b, several pairs of players, as greedy/random,mcts/greedy',
  ),
  '--table-sizes <list>':
    'measure each variant with each number of players, as 3,4 or 3..5, and judge it by its worst',
  '--turn-seconds <seconds>': 'how long a turn takes, for a length in minutes (default: 5)',
  '--match <number>': 'which match of a tournament or a sweep, from 0',
  '--round <number>': 'which game of a series, from 0',
  '--league <folder>': "the league's folder (default: league)",
  '--seed <text>': 'the same seed gives the same result (default: picked and printed)',
  '--threads <count>': 'never changes a result (default: the cores available)',
  '--queue <url>': 'play on the workers of this Redis (default: $PRSI_SIM_QUEUE)',
  '--checkpoint <file>': 'save progress there; the same command goes on from it',
  '--move-timeout <seconds>': 'the longest that a move may take; 0 is no limit (default: 10)',
  '--on-fault <policy>': 'stop the run, or forfeit that game (default: stop)',
  '--in-process': 'play on the main thread, where a debugger works',
  '--no-kernel': 'play the same games with the TypeScript engine, more slowly',
  '--json': 'print the result as JSON',
  '--out <file>': repeatable(`also save it, as ${FORMAT_NAMES}; repeat it for more`),
  '--log <file>': 'write every game there, one JSON line each',
};

type WithoutValue<Syntax> = Syntax extends `${infer Flag} ${string}` ? Flag : Syntax;
type NameOf<Flag> = Flag extends `--${infer Name}` ? Name : never;

export const shared = (...names: NameOf<WithoutValue<keyof typeof SHARED>>[]): FlagGroup =>
  Object.fromEntries(
    names.flatMap((name) =>
      Object.entries(SHARED).filter(([syntax]) => syntax.split(' ')[0] === `--${name}`),
    ),
  );

export const FURTHER_PLAYERS: FlagGroup = Object.fromEntries(
  LETTERS.slice(2).map((letter) => [`--${letter} <strategy>`, HIDDEN]),
);

export const PLAYERS: FlagGroup = {
  '--a <strategy>':
    'a built-in, a .ts, .js or .py file, or exec:COMMAND; options follow as :key=value,key=value',
  '--b <strategy>': 'the second player; --c to --f seat more',
  ...FURTHER_PLAYERS,
};

/** With their heading. */
export const ruleGroup = (more: FlagGroup = {}): Record<string, FlagGroup> => ({
  'Rules, applied in this order': {
    '--preset <name>': PRESET_NAMES.join(', '),
    '--rules <file>': 'a TOML or JSON file of rules',
    '--rule <key=value>': repeatable('one rule; repeat it for more (see: prsi-sim rules)'),
    ...more,
  },
});

/** The groups that follow an experiment's own. `outputs` are its further flags for files. */
export const experimentGroups = (outputs: FlagGroup = {}): Record<string, FlagGroup> => ({
  ...ruleGroup(),
  Running: shared(
    'seed',
    'threads',
    'queue',
    'checkpoint',
    'move-timeout',
    'on-fault',
    'in-process',
    'no-kernel',
  ),
  Output: { ...shared('json', 'out'), ...outputs },
});

/** `purpose` starts the description of `--series`. */
export const seriesFlagsFor = (purpose: string): FlagGroup => ({
  '--series <mode>': `${purpose}: ${SERIES_MODES.join(', ')}`,
  '--max-games <count>': 'a series is undecided after this many games (default: 200)',
  '--limit <points>': 'under points, the points that end the series (default: 100)',
  '--values <list>': 'under points, what ranks or cards count (default: 7=7,8=8,9=9,T=10,U=2,O=3,K=4,A=11)',
  '--scoring <who>': "under points, penalty (the default), or winner, who then scores the others' cards",
  '--double <list>': "under points, ranks or cards that double a game as its winner's last card",
});

/** The library reads numbers as users type them, so a flag's text is passed on as it is. */
export type Typed = number;

type LineupFlags = Partial<Record<(typeof LETTERS)[number], string>>;

/** Those that are not the library's options as they stand. */
export interface CommonFlags extends LineupFlags {
  preset?: string;
  rules?: string;
  rule?: string[];
  json?: boolean;
  out?: string[];
}

/** The flags of a command that calls a function with these options. */
export type FlagsFor<Options> = CommonFlags & Omit<Options, keyof RuleOptions | 'players'>;
export type OptionsOf<Flags> = RuleOptions & Omit<Flags, keyof CommonFlags>;

/** Reads the rules, and passes on each flag that is an option of the same name. */
export async function optionsOf<Flags extends CommonFlags>(flags: Flags): Promise<OptionsOf<Flags>> {
  const { a, b, c, d, e, f, json, out, preset: named, rules: path, rule = [], ...options } = flags;
  const preset = named === undefined ? undefined : findPreset(named);
  const file =
    path === undefined ? undefined : await (await import('../host/files/rule-file.js')).readRuleFile(path);
  if (preset && file?.preset && preset !== file.preset)
    throw new InputError(`--preset is ${preset}, but ${path} is based on ${file.preset}. Drop one of them.`);
  const changes = rule.map((text) => readRules([splitAssignment(text)]));
  return { ...options, preset: preset ?? file?.preset, rules: mergeRules(file?.rules, ...changes) };
}

const DEFAULT_LINEUP = ['greedy', 'random'];

export function playersOf(flags: LineupFlags): string[] {
  const named = LETTERS.flatMap((letter) => flags[letter] ?? []);
  const gap = LETTERS.slice(0, named.length).find((letter) => flags[letter] === undefined);
  if (gap) throw new InputError(`--${gap} is missing: name the players in order, from --a.`);
  return named.length > 0 ? named : DEFAULT_LINEUP;
}

/** For a command about one strategy, which may follow it or be named as in a match. */
export function strategyOf(argument: string | undefined, { a }: LineupFlags): string | undefined {
  if (argument !== undefined && a !== undefined)
    throw new InputError(`name one strategy, not both ${argument} and --a ${a}.`);
  return argument ?? a;
}

/** Whole deals may add a few games to those that were asked for. */
export function checkGameAmong(game: Typed | undefined, games: Typed): void {
  readNumber('game', { min: 0, max: readNumber('games', { min: 1 }, games) + 5 }, game);
}

/** Players that are named beside `--pairs` are passed on, to be refused. */
export const pairOptionsOf = (
  flags: LineupFlags & { pairs?: string[] },
): Pick<PairOptions, 'players' | 'pairs'> => ({
  pairs: flags.pairs,
  players:
    flags.pairs && LETTERS.every((letter) => flags[letter] === undefined) ? undefined : playersOf(flags),
});

/** `--queue ""` and `--in-process` keep a run local in spite of the variable. */
export const queueOf = ({ queue, inProcess }: RunOptions): string | undefined =>
  (queue ?? (inProcess ? '' : process.env.PRSI_SIM_QUEUE))?.trim() || undefined;

/** A key alone stands for all its values. */
export function varyOf(texts: string[] = []): Record<string, string> {
  const pairs = texts.map((text) => (text.includes('=') ? splitAssignment(text) : [text.trim(), '']));
  const twice = pairs.find(([key], at) => pairs.findIndex(([other]) => other === key) !== at);
  if (twice) throw new InputError(`${twice[0]} is varied twice.`);
  return Object.fromEntries(pairs);
}
