import { extname, isAbsolute, relative, sep } from 'node:path';
import { InputError, quote, within } from '../../engine/input/errors.js';
import { findName, nameKey } from '../../engine/input/names.js';
import { defaultsOf, readValues, type Value, type Values } from '../../engine/input/settings.js';
import type { Entrant, Kept } from '../../sim/batch.js';
import type { Strategy } from '../../strategy/contract.js';
import { type Description, descriptionOf } from '../../strategy/description.js';
import { validateStrategy } from '../../strategy/validate.js';
import { PYTHON, PYTHON_FILE } from '../external/launch.js';
import { isFile } from '../files/read.js';
import { commandFiles, commandSources } from './command-files.js';
import { hashStrategy, SCRIPT } from './hash.js';
import { builtInNames, loadBuiltIn } from './load.js';
import { commandSpec, KEPT, parseSpec, specText } from './spec.js';

/** Text as for `--a`, or a strategy object, alone or with options. An object runs on the calling thread. */
export type PlayerInput = string | Strategy | { strategy: string | Strategy; options?: Values };

/** One spelling for each file, so that a result does not depend on how it was typed. */
export function canonicalPath(path: string): string {
  const local = relative('.', path).split(sep).join('/');
  return local.startsWith('../') || isAbsolute(local) ? local : `./${local}`;
}

export const namesFile = (value: Value): value is string => typeof value === 'string' && isFile(value);

/** Whether a file can be named as a strategy, by its ending. */
export const isStrategyFile = (path: string): boolean => SCRIPT.test(path) || PYTHON_FILE.test(path);

/** The files that an entrant's hash covers. */
export const filesOf = ({ scans = {} }: Entrant): string[] => Object.keys(scans);

/** The same strategy with some options changed. */
export function withOptions(entrant: Entrant, changes: Iterable<readonly [string, unknown]>): Entrant {
  const { strategy, settings, file, object, opened, isShownByFile, kept } = entrant;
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
  const spec = specText(kept?.spec ?? file ?? strategy, changed);
  return {
    strategy,
    options: Object.fromEntries(options),
    label: specText(shownName(entrant), changed),
    spec,
    ...(file && { file, opened }),
    ...(isShownByFile && { isShownByFile }),
    ...(files.length > 0 && hashStrategy(files, opened, entrant.scans)),
    ...(object && { object }),
    ...(kept && { kept }),
    settings,
  };
}

/** The words that stand for a player who is no strategy, and where they do. */
const RESERVED = new Map([
  ['self', 'only train has an opponent of that name, the player that it is training'],
  ['past', 'only train has an opponent of that name, an earlier version of the player that it is training'],
  ['human', 'a person plays with prsi-sim play or prsi-sim table'],
]);

/** Whether a name would pass for a built-in, with or without options, an external bot or a reserved word. */
function isTaken(name: string): boolean {
  const key = nameKey(name.split(':')[0]);
  return RESERVED.has(key) || /^exec:/i.test(name) || builtInNames().some((one) => nameKey(one) === key);
}

/** Labels a plugin by its file where its name is another's too. */
export const toldApart = (entrants: Entrant[]): Entrant[] =>
  entrants.map((entrant) => {
    const isNamesake = ({ strategy, file, kept }: Entrant): boolean =>
      !kept && nameKey(strategy) === nameKey(entrant.strategy) && file !== entrant.file;
    return entrant.file && !entrant.kept && (isTaken(entrant.strategy) || entrants.some(isNamesake))
      ? withOptions({ ...entrant, isShownByFile: true }, [])
      : entrant;
  });

/** What results call a strategy, without its options. An object has no file to be shown by. */
export const shownName = ({ strategy, file, isShownByFile, kept }: Entrant): string =>
  kept?.label ?? (isShownByFile ? (file ?? `your ${strategy}`) : strategy);

export const entrantOf = (
  { name, options: settings }: Description,
  source: Partial<Entrant>,
  options: [string, unknown][] = [],
): Entrant =>
  withOptions({ strategy: name, options: {}, label: name, spec: name, ...source, settings }, options);

/** `name` must be one of `builtInNames`. */
export const builtInEntrant = async (name: string, options?: [string, unknown][]): Promise<Entrant> =>
  entrantOf(descriptionOf(await loadBuiltIn(name)), {}, options);

const externalBot = (spec: string, command: string[], options: [string, unknown][]): Entrant =>
  entrantOf(
    { name: spec, description: '', options: {} },
    { command, ...hashStrategy(commandFiles(command), commandSources(command)) },
    options,
  );

export const isOutsideName = (input: PlayerInput): input is string =>
  typeof input === 'string' && input.startsWith('python:');

export const outsideEntrant = (name: string): Entrant => ({
  strategy: name,
  label: name,
  spec: name,
  options: {},
  settings: {},
  isOutside: true,
});

type PluginFinder = (file: string, kept?: Kept) => Promise<Entrant>;

/** A league's version. The options with which it was added are its defaults. */
async function keptEntrant(source: string, findPlugin: PluginFinder): Promise<Entrant> {
  const {
    kept,
    files,
    file,
    command,
    builtIn = '',
    options,
  } = (await import('../league/kept.js')).openKept(source);
  if (command) {
    const { label, spec } = kept;
    return { strategy: label, label, spec, options: {}, settings: {}, command, kept, ...hashStrategy(files) };
  }
  const found = file
    ? await findPlugin(canonicalPath(file), kept)
    : await builtInEntrant(findName('strategy', builtIn, builtInNames()));
  const added = withOptions(found, options);
  const settings = Object.entries(added.settings).map(([name, setting]) => [
    name,
    { ...setting, default: added.options[name] },
  ]);
  return withOptions({ ...added, kept, settings: Object.fromEntries(settings) }, []);
}

const isBundle = (input: PlayerInput): input is Exclude<PlayerInput, string | Strategy> =>
  typeof input === 'object' && input !== null && 'strategy' in input;

export const isObjectInput = (input: PlayerInput): boolean =>
  typeof (isBundle(input) ? input.strategy : input) === 'object';

/** Finds a strategy and checks its options. `findPlugin` loads one, somewhere that it can do no harm. */
export async function findEntrant(input: PlayerInput, findPlugin: PluginFinder): Promise<Entrant> {
  const given = isBundle(input) ? input.strategy : input;
  const extra = Object.entries((isBundle(input) && input.options) || {});
  if (typeof given !== 'string') {
    const object = validateStrategy(given);
    const description = descriptionOf(object);
    const isGenuine = builtInNames().includes(object.name) && object === (await loadBuiltIn(object.name));
    return entrantOf(description, { object, isShownByFile: isTaken(description.name) && !isGenuine }, extra);
  }
  const { source, options, command } = parseSpec(given);
  options.push(...extra);
  if (command) return externalBot(commandSpec(command), command, options);
  if (KEPT.test(source)) return withOptions(await keptEntrant(source, findPlugin), options);
  const names = builtInNames();
  const isBuiltIn = names.some((name) => nameKey(name) === nameKey(source));
  if (!isBuiltIn && (isStrategyFile(source) || /[/\\]/.test(source) || isFile(source))) {
    if (!isFile(source)) throw new InputError(`there is no strategy file ${source}.`);
    const file = canonicalPath(source);
    if (PYTHON_FILE.test(file)) return externalBot(file, [PYTHON, file], options);
    if (!SCRIPT.test(source)) {
      throw new InputError(
        `${source} is not a .ts, .js or .py file. Run a bot in another language as "exec:COMMAND".`,
      );
    }
    if (/[A-Z]/.test(extname(source)))
      throw new InputError(`rename ${source}: Node needs its extension in lower case.`);
    return withOptions(await findPlugin(file), options);
  }
  const meaning = RESERVED.get(nameKey(source));
  if (meaning)
    throw new InputError(
      `${quote(source)} is no strategy: ${meaning}. Name a strategy file, "exec:COMMAND" or one of ${names.join(', ')}.`,
    );
  if (source.includes(':')) throw new InputError(`write options as name:key=value, not ${quote(source)}.`);
  return builtInEntrant(findName('strategy', source, names), options);
}
