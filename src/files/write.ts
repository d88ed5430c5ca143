import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, RunError } from '../input/errors.js';
import { reasonOf } from './errors.js';
import { isFile } from './read.js';

/** On Windows a file cannot be replaced while another program, such as a virus scanner, has it open. */
const BUSY_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const BUSY_MILLISECONDS = 5000;

/** Where a path leads, whether or not its file exists yet. */
export function realPathOf(path: string): string {
  const whole = resolve(path);
  try {
    return realpathSync.native(whole);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(whole) === whole) return whole;
  }
  const folder = realPathOf(dirname(whole));
  const isLink = lstatSync(whole, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPathOf(resolve(folder, readlinkSync(whole))) : join(folder, basename(whole));
}

/** Refuses a path that cannot be written, before any work is done. Makes its folder, and changes no file. */
export function checkWritable(what: string, path: string): void {
  try {
    if (path.trim() === '' || /[/\\]$/.test(path)) throw new Error('it names no file');
    if (!statSync(dirname(path), { throwIfNoEntry: false })) makeFolder(dirname(path));
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error('it is a folder');
    if (existing) accessSync(path, constants.W_OK);
    // Permissions do not tell the whole story, on a read-only or virtual file system for one.
    if (!existing || existing.isFile()) probe(`${path}.${process.pid}`);
  } catch (error) {
    throw new InputError(`cannot write ${what} ${path}: ${reasonOf(error)}.`);
  }
}

/** Only one level, so that a mistyped path is refused and `results/x.json` still works. */
const makeFolder = (path: string): void => mkdirSync(path);

function probe(path: string): void {
  closeSync(openSync(path, 'wx'));
  unlinkSync(path);
}

async function renamePatiently(from: string, to: string): Promise<void> {
  for (let pause = 5, waited = 0; ; waited += pause, pause = Math.min(2 * pause, 250)) {
    try {
      return renameSync(from, to);
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (!BUSY_CODES.includes(code) || waited >= BUSY_MILLISECONDS) throw error;
    }
    await sleep(pause);
  }
}

/** Replaces a file whole or not at all. The usual packages for this take a short write for a whole one. */
export async function saveFile(what: string, path: string, content: string | Uint8Array): Promise<void> {
  let temporary: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced.
    if (existing && !existing.isFile()) return writeFileSync(path, content);
    const target = realPathOf(path);
    temporary = `${target}.${process.pid}`;
    writeFileSync(temporary, content, { flush: true, mode: existing?.mode });
    if (existing && statSync(temporary).mode !== existing.mode) chmodSync(temporary, existing.mode);
    await renamePatiently(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw new RunError(`cannot save ${what} ${path}: ${reasonOf(error)}.`);
  }
}

/** `STEM.EXT` if that does not exist, or else `STEM-2.EXT` and so on. */
export function freePath(stem: string, extension: string, number = 1): string {
  const path = `${stem}${number === 1 ? '' : `-${number}`}${extension}`;
  return existsSync(path) ? freePath(stem, extension, number + 1) : path;
}

/** Copies a file that is about to be replaced to `NAME.old.EXT`, if it `isWorthKeeping`. Gives a sentence that says so. */
export async function keepBeside(
  path: string,
  isWorthKeeping = (_content: Buffer): boolean => true,
): Promise<string | undefined> {
  if (!isFile(path) || statSync(path).size === 0) return undefined;
  const content = readFileSync(path);
  if (!isWorthKeeping(content)) return undefined;
  const { dir, name, ext } = parse(path);
  const copy = freePath(join(dir, `${name}.old`), ext);
  await saveFile('a copy to', copy, content);
  return `Kept the earlier ${path} as ${copy}.`;
}
