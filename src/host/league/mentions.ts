// The paths that a bot's code mentions.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { textOf } from '../../formats/text.js';
import { contentOf, isFile } from '../files/read.js';
import { isUsersFile } from '../plugins/imports.js';

const LITERAL = /(["'`])([^"'`\n]{1,200})\1/g;
/** The folder of `data/`, `data/*.txt` or `data/{name}.txt`. */
const PATTERN = /^([^*{%$]+)\/(?:[^/]*[*{%].*)?$/;
const ABSOLUTE = /(?<![\p{L}\d_./\\~})-])(?:[a-z]:)?(?:[/\\]+[\p{L}\d_.@-]+)+/giu;
const COMMENT = /^\s*(#|\/\/|\/?\*).*/gm;
const OF_THE_SYSTEM = /^\/(bin|dev|etc|lib\w*|opt|proc|sbin|sys|usr|var)(\/|$)|^\/tmp$/;

export const isFolder = (path: string): boolean => {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
};

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

function codeIn(program: string): string {
  const bytes = contentOf(program);
  return bytes.includes(0) ? '' : textOf(bytes);
}

/** The files that a program's strings name, from its folder or the working one. One string may name a folder for another. */
export function filesNamedIn(program: string): string[] {
  const strings = [...new Set(Array.from(codeIn(program).matchAll(LITERAL), (match) => match[2]))];
  const homes = [...new Set([dirname(program), resolve('.')])];
  const from = (folders: string[], names: string[]): string[] =>
    folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const near = from(homes, strings);
  const further = from(
    near.filter((path) => isFolder(path) && isInside(dirname(program), path)),
    strings,
  );
  const matched = from(
    homes,
    strings.flatMap((text) => PATTERN.exec(text)?.[1] ?? []),
  )
    .filter((path) => isFolder(path) && homes.every((home) => !isInside(path, home)))
    .flatMap((folder) => from([folder], readdirSync(folder)));
  // A league may be published, so a mere string keeps neither a hidden file, such as .env, nor one from elsewhere.
  const isPlain = (path: string): boolean =>
    homes.some((home) => isInside(home, path) && !/(^|[/\\])\./.test(relative(home, path)));
  return [...near, ...further, ...matched].filter(
    (path) => isFile(path) && isUsersFile(path) && isPlain(path),
  );
}

/** The user's own files and folders that these programs and words name by absolute paths. */
export function absolutePathsIn(programs: string[], words: string[]): string[] {
  const texts = [...programs.map((program) => codeIn(program).replace(COMMENT, '')), ...words];
  const paths = texts.flatMap((text) => text.match(ABSOLUTE) ?? []);
  const own = paths.filter(
    (path) => /^([a-z]:|\/(?!\/))/i.test(path) && !OF_THE_SYSTEM.test(path) && existsSync(path),
  );
  return [...new Set(own.map((path) => resolve(path)))];
}
