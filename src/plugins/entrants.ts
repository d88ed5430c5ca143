import { extname, isAbsolute, relative, sep } from 'node:path';
import { isFile } from '../files/read.js';
import { InputError, quote, within } from '../input/errors.js';
import { findName, nameKey } from '../input/names.js';
import { defaultsOf, readValues, type Value, type Values } from '../input/settings.js';
import type { Entrant } from '../sim/batch.js';
import type { Strategy } from '../strategy/contract.js';
import { type Description, descriptionOf } from '../strategy/description.js';
import { validateStrategy } from '../strategy/validate.js';
import { hashFiles, SCRIPT } from './hash.js';
import { builtInNames, loadBuiltIn } from './load.js';
import { commandSpec, parseSpec, specText } from './spec.js';

/** Text as for `--a`, or a strategy object, alone or with options. An object runs on the calling thread. */
export type PlayerInput = string | Strategy | { strategy: string | Strategy; options?: Values };

/** One spelling for each file, so that a result does not depend on how it was typed. */
export function canonicalPath(path: string): string {
  const local = relative('.', path).split(sep).join('/');
  return local.startsWith('../') || isAbsolute(local) ? local : `./${local}`;
}

export const namesFile = (value: Value): value is string => typeof value === 'string' && isFile(value);

/** The program itself counts only when it is given as a path. */
export const commandFiles = (command: string[]): string[] =>
  command.filter((word, at) => (at > 0 || /[/\\]/.test(word)) && isFile(word));

/** The files that an entrant names itself. */
export const filesOf = ({ file, command = [], options }: Entrant): string[] => [
  ...[file ?? '', ...Object.values(options)].filter(namesFile),
  ...commandFiles(command),
];

/** The same strategy with some options changed. */
export function withOptions(entrant: Entrant, changes: Iterable<readonly [string, unknown]>): Entrant {
  const { strategy, settings, file, object } = entrant;
  const typed = within(strategy, () => readValues('option', settings, changes));
  if (entrant.command) return entrant;
  const isPath = (name: string, value: Value): value is string =>
    !('choices' in settings[name]) && namesFile(value);
  const options = Object.entries({ ...defaultsOf(settings), ...entrant.options, ...typed }).map(
    ([name, value]) =>
      [name, isPath(name, value) && value !== settings[name].default ? canonicalPath(value) : value] as const,
  );
  const changed = Object.fromEntries(options.filter(([name, value]) => value !== settings[name].default));
  const files = [
    ...(file ? [file] : []),
    ...options.flatMap(([name, value]) => (isPath(name, value) ? value : [])),
  ];
  return {
    strategy,
    options: Object.fromEntries(options),
    label: specText(strategy, changed),
    spec: specText(file ?? strategy, changed),
    ...(file && { file }),
    ...(files.length > 0 && { hash: hashFiles(files) }),
    ...(object && { object }),
    settings,
  };
}

const entrantOf = (
  { name, options: settings }: Description,
  source: Partial<Entrant>,
  options: [string, unknown][],
): Entrant =>
  withOptions({ strategy: name, options: {}, label: name, spec: name, ...source, settings }, options);

const isBundle = (input: PlayerInput): input is Exclude<PlayerInput, string | Strategy> =>
  typeof input === 'object' && input !== null && 'strategy' in input;

export const isObjectInput = (input: PlayerInput): boolean =>
  typeof (isBundle(input) ? input.strategy : input) === 'object';

/** Finds a strategy and checks its options. `describe` loads a plugin, somewhere that it can do no harm. */
export async function findEntrant(
  input: PlayerInput,
  describe: (file: string) => Promise<Description>,
): Promise<Entrant> {
  const given = isBundle(input) ? input.strategy : input;
  const extra = Object.entries((isBundle(input) && input.options) || {});
  if (typeof given !== 'string') {
    const object = validateStrategy(given);
    return entrantOf(descriptionOf(object), { object }, extra);
  }
  const { source, options, command } = parseSpec(given);
  options.push(...extra);
  if (command) {
    const spec = commandSpec(command);
    return entrantOf(
      { name: spec, description: '', options: {} },
      { command, hash: hashFiles(commandFiles(command)) },
      options,
    );
  }
  const names = builtInNames();
  const isBuiltIn = names.some((name) => nameKey(name) === nameKey(source));
  if (!isBuiltIn && (SCRIPT.test(source) || /[/\\]/.test(source) || isFile(source))) {
    if (!isFile(source)) throw new InputError(`there is no strategy file ${source}.`);
    if (!SCRIPT.test(source)) {
      throw new InputError(
        `${source} is not a .ts or .js file. Run a bot in another language as "exec:COMMAND".`,
      );
    }
    if (/[A-Z]/.test(extname(source)))
      throw new InputError(`rename ${source}: Node needs its extension in lower case.`);
    const file = canonicalPath(source);
    return entrantOf(await describe(file), { file }, options);
  }
  if (source.includes(':')) throw new InputError(`write options as name:key=value, not ${quote(source)}.`);
  return entrantOf(descriptionOf(await loadBuiltIn(findName('strategy', source, names))), {}, options);
}
