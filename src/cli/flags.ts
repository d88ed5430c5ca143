// The flags that several commands share, and how they become the library's options.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../engine/input/errors.js';
import { readNumber, splitAssignment } from '../engine/input/settings.js';
import { findPreset, mergeRules, PRESET_NAMES, readRules } from '../engine/rules.js';
import type { RuleOptions } from '../experiments/setup.js';
import type { PairOptions } from '../experiments/variants/pairs.js';
import { SERIES_MODES } from '../formats/constants.js';
import { readRuleFile } from '../host/files/rule-file.js';
import { FORMAT_NAMES } from '../report/formats.js';
import type { RunOptions } from '../run/plan.js';
import { LETTERS } from '../sim/flags.js';

/** A flag that takes one value. A second would silently replace the first, so it is refused. */
export function single(flags: string, description: string): Option {
  return new Option(flags, description).argParser((value, earlier) => {
    if (earlier !== undefined) throw new InvalidArgumentError('The flag is given twice.');
    return value;
  });
}

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, description).argParser<string[]>((value, earlier = []) => [...earlier, value]);
}

export type FlagGroup = [heading: string, options: Option[]];

export function addFlags(command: Command, ...groups: FlagGroup[]): Command {
  for (const [heading, options] of groups)
    for (const option of options) command.addOption(option.helpGroup(heading));
  return command;
}

/** The library reads numbers as users type them, so a flag's text is passed on as it is. */
export type Typed = number;

export type LineupFlags = Partial<Record<(typeof LETTERS)[number], string>>;

export const lineupGroup = (...more: Option[]): FlagGroup => [
  'Players:',
  [
    single(
      '--a <strategy>',
      'a built-in, a .ts, .js or .py file, or exec:COMMAND; options follow as :key=value,key=value',
    ),
    single('--b <strategy>', 'the second player; --c to --f seat more'),
    ...LETTERS.slice(2).map((letter) => single(`--${letter} <strategy>`, '').hideHelp()),
    ...more,
  ],
];

const DEFAULT_LINEUP = ['greedy', 'random'];

export function playersOf(flags: LineupFlags): string[] {
  const named = LETTERS.flatMap((letter) => flags[letter] ?? []);
  const gap = LETTERS.slice(0, named.length).find((letter) => flags[letter] === undefined);
  if (gap) throw new InputError(`--${gap} is missing: name the players in order, from --a.`);
  return named.length > 0 ? named : DEFAULT_LINEUP;
}

/** For a command about one strategy, which may follow it or be named as in a match. */
export const strategyFlag = (): Option => single('--a <strategy>', 'another way to name the strategy');

export function strategyOf(argument: string | undefined, { a }: LineupFlags): string | undefined {
  if (argument !== undefined && a !== undefined)
    throw new InputError(`name one strategy, not both ${argument} and --a ${a}.`);
  return argument ?? a;
}

/** The flags that pick a game from a file. */
export const matchFlag = (): Option =>
  single('--match <number>', 'which match of a tournament or a sweep, from 0');
export const roundFlag = (): Option => single('--round <number>', 'which game of a series, from 0');

/** Whole deals may add a few games to those that were asked for. */
export function checkGameAmong(game: Typed | undefined, games: Typed): void {
  readNumber('game', { min: 0, max: readNumber('games', { min: 1 }, games) + 5 }, game);
}

export const pairsFlag = (): Option =>
  repeatable(
    '--pairs <list>',
    'in place of --a and --b, several pairs of players, as greedy/random,mcts/greedy',
  );

/** Players that are named beside `--pairs` are passed on, to be refused. */
export const pairOptionsOf = (
  flags: LineupFlags & { pairs?: string[] },
): Pick<PairOptions, 'players' | 'pairs'> => ({
  pairs: flags.pairs,
  players:
    flags.pairs && LETTERS.every((letter) => flags[letter] === undefined) ? undefined : playersOf(flags),
});

export interface RuleFlags {
  preset?: string;
  rules?: string;
  rule?: string[];
}

export const ruleGroup = (): FlagGroup => [
  'Rules, applied in this order:',
  [
    single('--preset <name>', PRESET_NAMES.join(', ')),
    single('--rules <file>', 'a TOML or JSON file of rules'),
    repeatable('--rule <key=value>', 'one rule; repeat it for more (see: prsi-sim rules)'),
  ],
];

export async function ruleOptionsOf(flags: RuleFlags): Promise<RuleOptions> {
  const preset = flags.preset === undefined ? undefined : findPreset(flags.preset);
  const file = flags.rules === undefined ? undefined : await readRuleFile(flags.rules);
  if (preset && file?.preset && preset !== file.preset) {
    throw new InputError(
      `--preset is ${preset}, but ${flags.rules} is based on ${file.preset}. Drop one of them.`,
    );
  }
  const changes = (flags.rule ?? []).map((text) => readRules([splitAssignment(text)]));
  return { preset: preset ?? file?.preset, rules: mergeRules(file?.rules, ...changes) };
}

/** `purpose` starts the description of `--series`. */
export const seriesFlagsFor = (purpose: string): Option[] => [
  single('--series <mode>', `${purpose}: ${SERIES_MODES.join(', ')}`),
  single('--max-games <count>', 'a series is undecided after this many games (default: 200)'),
  single('--limit <points>', 'under points, the points that end the series (default: 100)'),
  single('--values <list>', 'under points, what ranks count (default: 7=7,8=8,9=9,T=10,U=2,O=3,K=4,A=11)'),
];

export type RunFlags = Omit<RunOptions, 'signal' | 'onProgress'>;

export const seedFlag = (): Option =>
  single('--seed <text>', 'the same seed gives the same result (default: picked and printed)');
export const timeoutFlag = (): Option =>
  single('--move-timeout <seconds>', 'the longest that a move may take; 0 is no limit (default: 10)');
export const inProcessFlag = (): Option =>
  new Option('--in-process', 'play on the main thread, where a debugger works');
export const kernelFlag = (): Option =>
  new Option('--no-kernel', 'play the same games with the TypeScript engine, more slowly');
export const threadsFlag = (): Option =>
  single('--threads <count>', 'never changes a result (default: the cores available)');
export const faultFlag = (): Option =>
  single('--on-fault <policy>', 'stop the run, or forfeit that game (default: stop)');
export const jsonFlag = (): Option => new Option('--json', 'print the result as JSON');

export const logFlag = (): Option => single('--log <file>', 'write every game there, one JSON line each');

export const queueFlag = (description: string): Option =>
  single('--queue <url>', `${description} (default: $PRSI_SIM_QUEUE)`);

/** `--queue ""` and `--in-process` keep a run local in spite of the variable. */
export const queueOf = ({ queue, inProcess }: RunFlags): string | undefined =>
  (queue ?? (inProcess ? '' : process.env.PRSI_SIM_QUEUE))?.trim() || undefined;

export const runGroup = (): FlagGroup => [
  'Running:',
  [
    seedFlag(),
    threadsFlag(),
    queueFlag('play on the workers of this Redis'),
    single('--checkpoint <file>', 'save progress there; the same command goes on from it'),
    timeoutFlag(),
    faultFlag(),
    inProcessFlag(),
    kernelFlag(),
  ],
];

export function runOptionsOf(flags: RunFlags): RunOptions {
  const { seed, threads, checkpoint, moveTimeout, onFault, inProcess, kernel } = flags;
  return { seed, threads, queue: queueOf(flags), checkpoint, moveTimeout, onFault, inProcess, kernel };
}

export interface OutputFlags {
  json?: boolean;
  out?: string[];
}

export const outputGroup = (...more: Option[]): FlagGroup => [
  'Output:',
  [jsonFlag(), repeatable('--out <file>', `also save it, as ${FORMAT_NAMES}; repeat it for more`), ...more],
];

export const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

export const varyFlag = (description: string): Option => repeatable('--vary <key=values>', description);

/** A key alone stands for all its values. */
export function varyOf(texts: string[] = []): Record<string, string> {
  const pairs = texts.map((text) => (text.includes('=') ? splitAssignment(text) : [text.trim(), '']));
  const twice = pairs.find(([key], at) => pairs.findIndex(([other]) => other === key) !== at);
  if (twice) throw new InputError(`${twice[0]} is varied twice.`);
  return Object.fromEntries(pairs);
}
