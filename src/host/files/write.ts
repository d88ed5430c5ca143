import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, RunError } from '../../engine/input/errors.js';
import { reasonOf } from './errors.js';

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

/** Not named by the process's id, which a killed run may have had too. */
const temporaryFor = (path: string): string => join(dirname(path), `.prsi-sim-${randomUUID()}.tmp`);

/** Refuses a path that cannot be written, before any work is done. Makes its folder, and changes no file. */
export function checkWritable(what: string, path: string): void {
  try {
    if (path.trim() === '' || /[/\\]$/.test(path)) throw new Error('it names no file');
    // Only one level, so that a mistyped path is refused and `results/x.json` still works.
    if (!statSync(dirname(path), { throwIfNoEntry: false })) mkdirSync(dirname(path));
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error('it is a folder');
    if (existing) accessSync(path, constants.W_OK);
    // Permissions do not tell the whole story, on a read-only or virtual file system for one.
    if (!existing || existing.isFile()) probe(temporaryFor(realPathOf(path)));
  } catch (error) {
    throw new InputError(`cannot write ${what} ${path}: ${reasonOf(error)}.`);
  }
}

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

/** Makes a file's new name outlast a power cut, on the systems that can sync a folder. */
export function syncFolderOf(path: string): void {
  let folder: number | undefined;
  try {
    folder = openSync(dirname(path), 'r');
    fsyncSync(folder);
  } catch {
    // Windows and some network drives cannot.
  }
  if (folder !== undefined) closeSync(folder);
}

/**
 * Replaces a file whole or not at all. The usual packages for this take a short write for a whole one.
 * `beforeReplacing` gets the path at which the new file waits.
 */
export async function saveFile(
  what: string,
  path: string,
  content: string | Uint8Array,
  beforeReplacing?: (next: string) => Promise<void>,
): Promise<void> {
  let temporary: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced.
    if (existing && !existing.isFile()) return writeFileSync(path, content);
    const target = realPathOf(path);
    temporary = temporaryFor(target);
    writeFileSync(temporary, content, { flush: true, mode: existing?.mode });
    if (existing && statSync(temporary).mode !== existing.mode) chmodSync(temporary, existing.mode);
    await beforeReplacing?.(temporary);
    await renamePatiently(temporary, target);
    syncFolderOf(target);
  } catch (error) {
    if (temporary && existsSync(temporary)) unlinkSync(temporary);
    throw new RunError(`cannot save ${what} ${path}: ${reasonOf(error)}.`);
  }
}

/** `STEM.EXT` if that does not exist, or else `STEM-2.EXT` and so on. */
export function freePath(stem: string, extension: string, number = 1): string {
  const path = `${stem}${number === 1 ? '' : `-${number}`}${extension}`;
  return existsSync(path) ? freePath(stem, extension, number + 1) : path;
}
