// A command as data, and how Commander is told of it.
import { type Command, InvalidArgumentError, Option } from 'commander';

/** Each flag's help, by its syntax. */
export type FlagGroup = Record<string, string | { help: string; isRepeatable: true }>;

export interface Definition {
  description: string;
  arguments?: Record<string, string>;
  /** By their headings. */
  flags?: Record<string, FlagGroup>;
  examples?: string[];
  subcommands?: Record<string, Definition>;
  /** Gets each argument, and then the flags. */
  action?(...given: unknown[]): Promise<unknown>;
}

/** In place of a flag's help. */
export const HIDDEN = '';

export const repeatable = (help: string): FlagGroup[string] => ({ help, isRepeatable: true });

/** A second value would silently replace the first. */
function onlyOnce(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError('The flag is given twice.');
  return value;
}

export function optionOf(syntax: string, flag: FlagGroup[string]): Option {
  if (typeof flag !== 'string')
    return new Option(syntax, flag.help).argParser<string[]>((value, earlier = []) => [...earlier, value]);
  const option = new Option(syntax, flag).hideHelp(flag === HIDDEN);
  return option.required ? option.argParser(onlyOnce) : option;
}

export function define(command: Command, definition: Definition): void {
  const { description, arguments: words = {}, flags = {}, examples, subcommands = {}, action } = definition;
  command.description(description);
  for (const [name, own] of Object.entries(subcommands)) define(command.command(name), own);
  for (const [syntax, help] of Object.entries(words)) command.argument(syntax, help);
  for (const [heading, group] of Object.entries(flags))
    for (const flag of Object.entries(group)) command.addOption(optionOf(...flag).helpGroup(`${heading}:`));
  if (examples) command.addHelpText('after', ['\nExamples:', ...examples].join('\n  '));
  if (action) command.action(async (...given) => void (await action(...given)));
}
