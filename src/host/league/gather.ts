// Finds the files that a bot needs, and copies them.
import { copyFileSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../engine/input/errors.js';
import { LEAGUE_FORMAT } from '../../formats/constants.js';
import type { Copy } from '../../formats/league.js';
import { MEGABYTE, textOf } from '../../formats/text.js';
import { reasonOf } from '../files/errors.js';
import { contentOf, isFile } from '../files/read.js';
import { commandFiles, commandSources } from '../plugins/command-files.js';
import { digestOf, hashStrategy, SCRIPT } from '../plugins/hash.js';
import { isUsersFile } from '../plugins/imports.js';

const MAX_FILES = 1000;
const MAX_BYTES = 100 * MEGABYTE;
/** It belongs to the machine, even where it is named by its path. */
const INTERPRETER =
  /^(python|pypy|node|deno|bun|ruby|perl|php|lua|java|dotnet|docker|podman|env|(ba|da|z)?sh)[\d.]*(\.exe)?$/i;
const LITERAL = /(["'`])([^"'`\n]{1,200})\1/g;
const NOT_SOURCES = /^(\.git|node_modules|__pycache__)$/;

/** A bot as it was named. Paths are as they were typed. */
export type Original = Pick<Copy, 'file' | 'command' | 'builtIn' | 'options'>;

/** A copy before it is made. `root` is the folder that its paths start from now. */
export interface Gathered {
  copy: Copy;
  root: string;
}

const isFolder = (path: string): boolean => {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
};

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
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

/** The files that a program's strings name, from its folder or the working one. One string may name a folder for another. */
function filesNamedIn(program: string): string[] {
  const bytes = contentOf(program);
  if (bytes.includes(0)) return [];
  const strings = [...new Set(Array.from(textOf(bytes).matchAll(LITERAL), (match) => match[2]))];
  const from = (folders: string[]): string[] =>
    folders.flatMap((folder) => strings.map((text) => join(folder, text)));
  const near = from([...new Set([dirname(program), resolve('.')])]);
  const further = from(near.filter((path) => isFolder(path) && isInside(dirname(program), path)));
  // A league may be published, so a mere string keeps neither a hidden file, such as .env, nor one from elsewhere.
  const isPlainIn = (folder: string, path: string): boolean =>
    isInside(folder, path) && !/(^|[/\\])\./.test(relative(folder, path));
  return [...near, ...further].filter(
    (path) =>
      isFile(path) && isUsersFile(path) && (isPlainIn('.', path) || isPlainIn(dirname(program), path)),
  );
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
  const isInterpreted = command && INTERPRETER.test(basename(command[0]));
  const words = command?.slice(1) ?? [];
  const named = [
    ...(file ? [file] : []),
    ...(command
      ? [...filesIn(command), ...commandSources(command).filter((path) => !INTERPRETER.test(basename(path)))]
      : []),
    ...Object.values(options).map(String).filter(isFile),
  ];
  const found = new Set(named.map((path) => resolve(path)));
  const folders = words.filter((word) => isFolder(word) && isInside('.', word) && relative('.', word) !== '');
  for (const path of [...more, ...folders]) addAllIn(resolve(path), found, league);
  const sizeOf = (paths: Iterable<string>): number =>
    [...paths].reduce((sum, path) => sum + statSync(path).size, 0);
  let scans = {};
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
    return moved(word) === word ? word.replace(/(?<==).+/, moved) : moved(word);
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
    files: Object.fromEntries([...found].sort().map((path) => [inner(path), digestOf(path) ?? null])),
  };
  return { copy, root };
}

/** What the nearest `package.json` says of how a script is read. The one near the league must not decide that. */
function packageFor(folder: string, root: string): object {
  const path = join(folder, 'package.json');
  if (!isFile(path)) return dirname(folder) === folder ? {} : packageFor(dirname(folder), root);
  const { type, imports } = JSON.parse(textOf(contentOf(path)));
  return { type, ...(folder === root && { imports }) };
}

export function copyTo(folder: string, { copy, root }: Gathered): void {
  const names = Object.keys(copy.files);
  try {
    // A command that was killed may have left one.
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const script = names.find((name) => SCRIPT.test(name));
    if (script)
      writeFileSync(
        join(folder, 'package.json'),
        `${JSON.stringify(packageFor(dirname(join(root, script)), root))}\n`,
      );
    for (const name of names) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      copyFileSync(join(root, name), join(folder, name));
    }
  } catch (error) {
    throw new InputError(`cannot copy the bot to ${folder}: ${reasonOf(error)}.`);
  }
  // Git keeps no empty folder, and a bot is started in this one.
  if (names.length === 0) writeFileSync(join(folder, '.gitkeep'), '');
}
