import { existsSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';

/** The original, before any guard stands in its place. */
const exists = existsSync;

/** The same path from the copy whose code is asking for it, if that has such a file. */
export function inCallersCopy(path: string, copies: Set<string>): string {
  const { stack = '' } = new Error();
  const isCalling = (folder: string): boolean =>
    [folder + sep, `${folder.replaceAll(sep, '/')}/`, `${pathToFileURL(folder).href}/`].some((start) =>
      stack.includes(start),
    );
  const folder = [...copies].find(isCalling);
  const twin = folder && resolve(folder, relative('.', path));
  return twin?.startsWith(folder + sep) && exists(twin) ? twin : path;
}
