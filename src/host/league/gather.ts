// Finds the files that a bot needs.
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../engine/input/errors.js';
import { LEAGUE_FORMAT } from '../../formats/constants.js';
import type { Copy } from '../../formats/league.js';
import { MEGABYTE } from '../../formats/text.js';
import type { Scans } from '../../sim/batch.js';
import { isFile } from '../files/read.js';
import { commandFiles, commandSources } from '../plugins/command-files.js';
import { hashStrategy } from '../plugins/hash.js';
import { absolutePathsIn, filesNamedIn, isFolder, isInside } from './mentions.js';

const MAX_FILES = 1000;
const MAX_BYTES = 100 * MEGABYTE;
/** It belongs to the machine, even where it is named by its path. */
const INTERPRETER =
  /^(python|pypy|node|deno|bun|ruby|perl|php|lua|java|dotnet|docker|podman|env|(ba|da|z)?sh)[\d.]*(\.exe)?$/i;
const NOT_SOURCES = /^(\.git|node_modules|__pycache__)$/;

/** A bot as it was named. Paths are as they were typed. */
export type Original = Pick<Copy, 'file' | 'command' | 'builtIn' | 'options'>;

/** A copy before it is made. `root` is the folder that its paths start from now. */
export interface Gathered {
  copy: Copy;
  root: string;
  /** A file or folder of the original that its code names by an absolute path, and so would go on using. */
  tie?: string;
  /** Other absolute paths of the user's that it names. */
  outside: string[];
}

const tooMuch = (): InputError =>
  new InputError(`a league keeps at most ${MAX_FILES} files and ${MAX_BYTES / MEGABYTE} MB of one version.`);

function addAllIn(path: string, files: Set<string>, league: string): void {
  if (isInside(league, path)) return;
  if (isFile(path) && files.add(path).size > MAX_FILES) throw tooMuch();
  for (const entry of isFolder(path) ? readdirSync(path, { withFileTypes: true }) : []) {
    const inner = join(path, entry.name);
    if (!NOT_SOURCES.test(entry.name) && (entry.isDirectory() || isFile(inner)))
      addAllIn(inner, files, league);
  }
}

function rootOf(files: string[]): string {
  let root = files.every((file) => isInside('.', file)) ? resolve('.') : dirname(files[0]);
  for (; !files.every((file) => isInside(root, file)); root = dirname(root))
    if (root === dirname(root)) throw new InputError("a bot's files must be on one drive.");
  return root;
}

/** The files among a command's words. The first is the bot itself. */
const filesIn = (command: string[]): string[] =>
  commandFiles(command).filter((word) => word !== command[0] || !INTERPRETER.test(basename(word)));

export const mainFileOf = (command: string[]): string | undefined => filesIn(command)[0];

/** `more` are files and folders that the bot is known to need. */
export function gather(
  { file, command, builtIn, options }: Original,
  more: string[],
  league: string,
): Gathered {
  const missing = more.find((path) => !isFile(path) && !isFolder(path));
  if (missing !== undefined) throw new InputError(`there is no file or folder ${missing}.`);
  const own = more.find((path) => isInside(league, path));
  if (own !== undefined) throw new InputError(`${own} is inside the league's folder. Move it out.`);
  const isInterpreted = command && INTERPRETER.test(basename(command[0]));
  const words = command?.slice(1).map((word) => word.replace(/^[^=]*=/, '')) ?? [];
  const named = [
    ...(file ? [file] : []),
    ...(command
      ? [...filesIn(command), ...commandSources(command).filter((path) => !INTERPRETER.test(basename(path)))]
      : []),
    ...Object.values(options).map(String).filter(isFile),
  ];
  const found = new Set(named.map((path) => resolve(path)));
  const folders = words.filter(
    (word) => word !== '' && isFolder(word) && isInside('.', word) && relative('.', word) !== '',
  );
  for (const path of [...more, ...folders]) addAllIn(resolve(path), found, league);
  const sizeOf = (paths: Iterable<string>): number =>
    [...paths].reduce((sum, path) => sum + statSync(path).size, 0);
  let scans: Scans = {};
  for (let known = -1; known < found.size; ) {
    known = found.size;
    if (known > MAX_FILES || sizeOf(found) > MAX_BYTES) throw tooMuch();
    const fresh = Object.entries(hashStrategy([...found], [], scans).scans).filter(
      ([path]) => !(path in scans),
    );
    scans = { ...scans, ...Object.fromEntries(fresh) };
    for (const [path, { isCode }] of fresh) {
      found.add(path);
      for (const data of isCode ? filesNamedIn(path) : []) addAllIn(data, found, league);
    }
  }
  const root = rootOf([...found]);
  const inner = (path: string): string => relative(root, path).split(sep).join('/');
  const moved = (word: string): string => (found.has(resolve(word)) ? `./${inner(word)}` : word);
  const movedWord = (word: string, at: number): string => {
    if (at === 0 && !/[/\\]/.test(word)) return word;
    if (at === 0 && isInterpreted) return resolve(word);
    if (moved(word) !== word) return moved(word);
    // As in `env -C FOLDER` or `sh -c "python3 FILE"`.
    const rooted = word.replace(/(?<==).+/, moved).split(/([\s"'=;])/);
    return rooted
      .map((part) =>
        found.size > 0 && (part + sep).startsWith(root + sep) ? `.${part.slice(root.length)}` : part,
      )
      .join('');
  };
  const settings = Object.entries(options).map(([name, value]) => [
    name,
    typeof value === 'string' ? moved(value) : value,
  ]);
  const copy = {
    format: LEAGUE_FORMAT,
    ...(file && { file: inner(file) }),
    ...(command && { command: command.map(movedWord) }),
    ...(builtIn && { builtIn }),
    options: Object.fromEntries(settings),
    files: Object.fromEntries([...found].sort().map((path) => [inner(path), scans[path].digest])),
  };
  const absolute = absolutePathsIn(
    [...found].filter((path) => scans[path].isCode),
    copy.command?.slice(1) ?? [],
  );
  const isOfOriginal = (path: string): boolean =>
    isInside(root, path) && [...found].some((kept) => isInside(path, kept));
  return {
    copy,
    root,
    tie: absolute.find(isOfOriginal),
    outside: absolute.filter((path) => !isOfOriginal(path)),
  };
}
