import { createRequire } from 'node:module';
import { Command } from 'commander';
import { InputError } from '../input/errors.js';
import { findName, nameKey } from '../input/names.js';
import { addAdvise } from './commands/advise.js';
import { addCheck } from './commands/check.js';
import { addMatch } from './commands/match.js';
import { addNew } from './commands/new.js';
import { addReplay } from './commands/replay.js';
import { addRules } from './commands/rules.js';
import { addSeries } from './commands/series.js';
import { addStrategies } from './commands/strategies.js';
import { addSweep } from './commands/sweep.js';
import { addTournament } from './commands/tournament.js';
import { addTrain } from './commands/train.js';
import { addTune } from './commands/tune.js';

const COMMANDS = [
  addTournament,
  addSweep,
  addTune,
  addSeries,
  addTrain,
  addStrategies,
  addRules,
  addNew,
  addCheck,
  addReplay,
  addAdvise,
];

export function createProgram(): Command {
  const program = new Command('prsi-sim')
    .description(
      'Plays seeded games of Prší between strategies, and says which is better. With no command it runs a match.',
    )
    .version(createRequire(import.meta.url)('../../../package.json').version)
    .exitOverride()
    .enablePositionalOptions()
    .helpCommand(true)
    .hook('preSubcommand', (root, command) => {
      const hasEarlyFlags = Object.keys(root.opts()).length > 0;
      if (hasEarlyFlags)
        throw new InputError(`put the flags after the command: prsi-sim ${command.name()} …`);
    });
  for (const add of COMMANDS) add(program);
  addMatch(program);
  return program;
}

/** Spells commands and flags as the program knows them, whatever their letter case. */
export function normalise(program: Command, typed: string[]): string[] {
  const words = [...typed];
  let command = program;
  let at = 0;
  for (; command.commands.length > 0 && words[at] !== undefined && !words[at].startsWith('-'); at++) {
    const name = findName('command', words[at], [...command.commands.map((sub) => sub.name()), 'help']);
    words[at] = name;
    if (name === 'help') return words;
    command = command.commands.find((sub) => sub.name() === name) ?? command;
  }
  for (; at < words.length && words[at] !== '--'; at++) {
    const [, name, value] = /^(--[^=]+)(=.*)?$/s.exec(words[at]) ?? [];
    const option =
      name === undefined
        ? undefined
        : command.options.find(({ long = '' }) => nameKey(long) === nameKey(name));
    if (option) words[at] = `${option.long}${value ?? ''}`;
    if (option?.required && value === undefined) at++;
  }
  return words;
}
