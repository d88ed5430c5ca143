// The built page, as files.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { reasonOf } from '../../files/errors.js';
import { isFile } from '../../files/read.js';
import { InputError } from '../../input/errors.js';

export const SITE = fileURLToPath(new URL('../../../web/', import.meta.url));

/** By their paths within the site, with `/` between folders. */
export const siteFiles = (): string[] =>
  readdirSync(SITE, { recursive: true, encoding: 'utf8' })
    .filter((name) => isFile(join(SITE, name)))
    .map((name) => name.replaceAll('\\', '/'));

const isOurPage = (path: string): boolean =>
  isFile(path) && readFileSync(path, 'utf8').includes('<meta name="generator" content="prsi-sim">');

/** Replaces an earlier site of ours, and no other file. */
export function writeSite(folder: string): void {
  if (folder.trim() === '') throw new InputError('--out needs the name of a folder.');
  const taken = siteFiles().find((name) => existsSync(join(folder, name)));
  if (taken && !isOurPage(join(folder, 'index.html')))
    throw new InputError(`the site would overwrite ${join(folder, taken)}. Give it a folder of its own.`);
  if (isFile(folder)) throw new InputError(`the site needs a folder, and ${folder} is a file.`);
  try {
    cpSync(SITE, folder, { recursive: true });
  } catch (error) {
    throw new InputError(`cannot write the site to ${folder}: ${reasonOf(error)}.`);
  }
}
