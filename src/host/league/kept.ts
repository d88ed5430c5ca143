// Finds the version that `league:[FOLDER/]NAME[@VERSION]` names.
import { basename, dirname, join, resolve, sep } from 'node:path';
import { InputError } from '../../engine/input/errors.js';
import { findName } from '../../engine/input/names.js';
import { type Copy, labelOf, type Manifest, NAME, type Version } from '../../formats/league.js';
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
  const versions = league.manifest().versions.filter(({ problem, isRemoved }) => !problem && !isRemoved);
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

/** Folders do not count, so that a bot is the same from wherever it is added. `ignored` are the bot's own output. */
export function idOf({ file, command, builtIn, options, files }: Copy, ignored: string[] = []): string {
  const bare = (word: unknown): unknown =>
    typeof word === 'string' && word.replace(/^\.\//, '') in files ? basename(word) : word;
  const contents = Object.entries(files)
    .filter(([path, content]) => content !== null && !ignored.includes(path))
    .map(([path, content]) => `${basename(path)} ${content}`);
  const settings = Object.entries(options).map(([name, value]) => `${name}=${bare(value)}`);
  return digest(JSON.stringify([bare(file), command?.map(bare), builtIn, settings.sort(), contents.sort()]));
}

/** A version that is being added has a copy, and is not yet on the list. */
function labelIn(league: LeagueFolder, typed: string): string {
  if (NAME.test(typed.replace(/@\d+$/, '')) && typed === typed.toLowerCase() && league.hasCopy(typed))
    return typed;
  const versions = versionsNamed(league.manifest(), typed);
  return labelOf(versions.findLast(({ isRemoved }) => !isRemoved) ?? versions[versions.length - 1]);
}

export function openKept(source: string): OpenCopy {
  const path = source.replace(KEPT, '').trim();
  const league = new LeagueFolder(basename(path) === path ? current.league : dirname(path));
  const label = labelIn(league, basename(path));
  const copy = league.copy(label);
  const folder = realPathOf(league.copyFolder(label));
  const files = Object.entries(copy.files).filter(([, content]) => content !== null);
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
      typeof value === 'string' && value.replace(/^\.\//, '') in copy.files ? join(folder, value) : value,
    ]),
  };
}
