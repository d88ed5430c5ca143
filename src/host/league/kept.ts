// Finds the version that `league:[FOLDER/]NAME[@VERSION]` names.
import { basename, dirname, join, resolve, sep } from 'node:path';
import { InputError } from '../../engine/input/errors.js';
import { findName } from '../../engine/input/names.js';
import { type Copy, isPlayable, labelOf, type Manifest, NAME, type Version } from '../../formats/league.js';
import type { Kept } from '../../sim/batch.js';
import { digest } from '../files/read.js';
import { realPathOf } from '../files/write.js';
import { digestOf } from '../plugins/hash.js';
import { KEPT } from '../plugins/spec.js';
import { current, USUAL_LEAGUE } from './current.js';
import { LeagueFolder } from './folder.js';

/** Its paths are absolute, but for those in `command`. */
export interface OpenCopy extends Pick<Copy, 'file' | 'command' | 'builtIn'> {
  kept: Kept;
  files: string[];
  options: [string, unknown][];
}

export const keptSpec = ({ path }: LeagueFolder, label: string): string =>
  `league:${path.split(sep).join('/').replace(/\/+$/, '')}/${label}`;

/** The specs of the versions that a run of that league may ask for. */
export function playableIn(path: string): string[] {
  const league = new LeagueFolder(path);
  const versions = league.manifest().versions.filter(isPlayable);
  return versions.map((version) => keptSpec(league, labelOf(version)));
}

/** The versions that `NAME` or `NAME@VERSION` stands for, oldest first. */
export function versionsNamed({ versions }: Manifest, typed: string): Version[] {
  const [, typedName, number] = /^(.*?)(?:@(\d+))?$/s.exec(typed.trim()) as string[];
  const name = findName('bot', typedName, [...new Set(versions.map((one) => one.name))]);
  const own = versions.filter((one) => one.name === name);
  const found = own.filter(({ version }) => number === undefined || version === Number(number));
  if (found.length > 0) return found;
  throw new InputError(
    `the league has no ${name}@${number}. Its last version is ${labelOf(own[own.length - 1])}.`,
  );
}

const isFileIn = ({ files }: Copy, word: unknown): word is string =>
  typeof word === 'string' && Object.hasOwn(files, word.replace(/^\.\//, ''));

/** The folders that all its files are in do not count, so that a bot is the same from wherever it is added. */
export function idOf(copy: Copy): string {
  const { file, command, builtIn, options, files } = copy;
  const paths = Object.keys(files);
  let shared = (paths[0] ?? '').replace(/[^/]*$/, '');
  while (!paths.every((path) => path.startsWith(shared))) shared = shared.replace(/[^/]*\/$/, '');
  const bare = (word: unknown): unknown =>
    isFileIn(copy, word) ? word.replace(/^\.\//, '').slice(shared.length) : word;
  const contents = paths.map((path) => `${bare(path)} ${files[path]}`);
  const settings = Object.entries(options).map(([name, value]) => `${name}=${bare(value)}`);
  return digest(JSON.stringify([bare(file), command?.map(bare), builtIn, settings.sort(), contents.sort()]));
}

/** A version that is being added has a copy, and is not yet on the list. */
function labelIn(league: LeagueFolder, typed: string): string {
  if (NAME.test(typed.replace(/@\d+$/, '')) && typed === typed.toLowerCase() && league.hasCopy(typed))
    return typed;
  const versions = versionsNamed(league.manifest(), typed);
  return labelOf(versions.findLast(isPlayable) ?? versions[versions.length - 1]);
}

export function openKept(source: string): OpenCopy {
  const path = source.replace(KEPT, '').trim();
  const league = new LeagueFolder(basename(path) === path ? current.league : dirname(path));
  const label = labelIn(league, basename(path));
  const copy = league.copy(label);
  const folder = realPathOf(league.copyFolder(label));
  const files = Object.entries(copy.files).filter(([name]) => !copy.outputs?.includes(name));
  const changed = files.find(([name, content]) => digestOf(join(folder, name)) !== content);
  if (changed)
    throw new InputError(
      `${join(league.copyFolder(label), changed[0])} has changed or gone since ${label} was added.`,
    );
  const isUsual = resolve(league.path) === resolve(USUAL_LEAGUE) && current.league === USUAL_LEAGUE;
  return {
    ...copy,
    kept: { label, spec: isUsual ? `league:${label}` : keptSpec(league, label), folder, id: idOf(copy) },
    file: copy.file && join(folder, copy.file),
    files: files.map(([name]) => join(folder, name)),
    options: Object.entries(copy.options).map(([name, value]) => [
      name,
      isFileIn(copy, value) ? join(folder, value) : value,
    ]),
  };
}
