import { createRequire } from 'node:module';
import { Command, type Option } from 'commander';
import { InputError } from '../engine/input/errors.js';
import { didYouMean, findName, nameKey } from '../engine/input/names.js';
import { asTyped } from '../engine/input/pasted.js';
import { current, USUAL_LEAGUE } from '../host/league/current.js';
import { NO_SIMD } from '../kernel/compiled.js';
import { hasKernel } from '../kernel/kernel.js';
import { type Definition, define, HIDDEN, optionOf } from './command.js';
import { command as match } from './commands/match.js';
import { warn } from './terminal.js';

const COMMANDS: Record<string, () => Promise<{ command: Definition }>> = {
  tournament: () => import('./commands/tournament.js'),
  league: () => import('./commands/league.js'),
  sweep: () => import('./commands/sweep.js'),
  tune: () => import('./commands/tune.js'),
  health: () => import('./commands/health.js'),
  series: () => import('./commands/series.js'),
  review: () => import('./commands/review.js'),
  train: () => import('./commands/train.js'),
  report: () => import('./commands/report.js'),
  play: () => import('./commands/play.js'),
  table: () => import('./commands/table.js'),
  worker: () => import('./commands/worker.js'),
  strategies: () => import('./commands/strategies.js'),
  rules: () => import('./commands/rules.js'),
  new: () => import('./commands/new.js'),
  check: () => import('./commands/check.js'),
  replay: () => import('./commands/replay.js'),
  advise: () => import('./commands/advise.js'),
  environment: () => import('./commands/environment.js'),
};

/** Loading every command would double the time of a small match, so only help and mistakes do. */
function commandsFor([first = '--', ...rest]: string[]): string[] {
  if (Object.hasOwn(COMMANDS, first)) return [first];
  const isPlainMatch =
    first.startsWith('--') &&
    ![first, ...rest].some((word) => /^(-h|--help)$/i.test(word) || Object.hasOwn(COMMANDS, word));
  return isPlainMatch ? [] : Object.keys(COMMANDS);
}

/** Any command may name a league's version, so all take its folder. Only those about leagues show the flag. */
function acceptLeague(command: Command): void {
  command.commands.forEach(acceptLeague);
  const isGroup = command.parent && command.commands.length > 0;
  if (!isGroup && !command.options.some(({ long }) => long === '--league'))
    command.addOption(optionOf('--league <folder>', HIDDEN));
}

export async function createProgram(words: string[]): Promise<Command> {
  const program = new Command('prsi-sim')
    .version(createRequire(import.meta.url)('../../../package.json').version)
    .exitOverride()
    .configureOutput({ outputError: (text) => warn(text.trimEnd()) })
    .showSuggestionAfterError(false)
    .enablePositionalOptions()
    .helpCommand(true)
    .hook('preSubcommand', (root, command) => {
      const hasEarlyFlags = Object.keys(root.opts()).some(
        (name) => root.getOptionValueSource(name) !== 'default',
      );
      if (hasEarlyFlags)
        throw new InputError(`put the flags after the command: prsi-sim ${command.name()} …`);
    })
    .hook('preAction', (_, command) => {
      current.league = command.opts().league ?? USUAL_LEAGUE;
      if (command.name() !== 'worker') delete command.opts().league;
      if (command.opts().kernel && !hasKernel())
        warn(`note: ${NO_SIMD}. The same games are played in TypeScript, more slowly.`);
    });
  const loaded = commandsFor(words).map(async (name) => [name, (await COMMANDS[name]()).command]);
  define(program, { ...match, subcommands: Object.fromEntries(await Promise.all(loaded)) });
  acceptLeague(program);
  return program;
}

function optionNamed(command: Command, word: string): Option | undefined {
  const [name] = /^--[^=]+/.exec(word) ?? [];
  return name === undefined
    ? undefined
    : command.options.find(({ long = '' }) => nameKey(long) === nameKey(name));
}

/** A forgotten value would otherwise swallow the next flag. */
function checkValue(command: Command, { long, flags }: Option, word = ''): void {
  const isFlag =
    /^(-h|--help)$/.test(word) ||
    optionNamed(command, word) ||
    (word.startsWith('--') && flags.endsWith('<file>'));
  if (!isFlag) return;
  const [name] = word.split('=');
  throw new InputError(
    `${long} needs a value, and ${name} is a flag. If that is the value, write ${long}=${name}.`,
  );
}

/** Commander reports the other unknown flags. Its own suggestions reach too far. */
function checkSpelling(command: Command, word: string): void {
  const [name] = /^--(?!help$)[^=]+/.exec(word) ?? [];
  const flags = command
    .createHelp()
    .visibleOptions(command)
    .flatMap(({ long }) => long ?? []);
  const hint = name && didYouMean(name, flags);
  if (hint) throw new InputError(`unknown option '${name}'.${hint}`);
}

/** A shell splits words only at plain spaces, so a seed or a file's name would silently take in the next flag. */
function checkSplit(word: string): void {
  const flag = word.split(/(?! )\p{Z}/u).find((part, at) => at > 0 && /^--\w/.test(asTyped(part)));
  if (flag) throw new InputError(`${flag.split('=')[0]} is joined to the word before it.`);
}

/** Spells commands and flags as the program knows them, whatever their letter case. */
export function normalise(program: Command, typed: string[]): string[] {
  const words = [...typed];
  words.forEach(checkSplit);
  let command = program;
  let at = 0;
  for (; command.commands.length > 0 && words[at] !== undefined && !words[at].startsWith('-'); at++) {
    const name = findName('command', words[at], [...command.commands.map((sub) => sub.name()), 'help']);
    words[at] = name;
    if (name === 'help') return words;
    command = command.commands.find((sub) => sub.name() === name) ?? command;
  }
  for (; at < words.length && words[at] !== '--'; at++) {
    const option = optionNamed(command, words[at]);
    if (!option) checkSpelling(command, words[at]);
    const [value] = /=.*/s.exec(words[at]) ?? [];
    if (option) words[at] = `${option.long}${value ?? ''}`;
    if (option?.required && value === undefined) checkValue(command, option, words[++at]);
  }
  return words;
}
