import {
  accessSync,
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../input/errors.js';
import { reasonOf } from './errors.js';

export const MEGABYTE = 2 ** 20;

/** Reads in pieces, because a pipe or a device has no size to check first. */
function readUpTo(path: string, maxBytes: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const tooLarge = new Error(`it is larger than the limit of ${maxBytes / 1024} KB`);
    if (statSync(path).size > maxBytes) throw tooLarge;
    const pieces: Buffer[] = [];
    for (let total = 0; total <= maxBytes; ) {
      const piece = Buffer.allocUnsafe(65_536);
      const length = readSync(file, piece);
      if (length === 0) return Buffer.concat(pieces);
      pieces.push(piece.subarray(0, length));
      total += length;
    }
    throw tooLarge;
  } finally {
    closeSync(file);
  }
}

/** A UTF-8 file, with or without a byte-order mark. `what` names it in messages. */
export function readText(what: string, path: string, maxBytes: number): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readUpTo(path, maxBytes));
  } catch (error) {
    const reason = error instanceof TypeError ? 'it is not UTF-8 text. Save it as UTF-8' : reasonOf(error);
    throw new InputError(`cannot read ${what} ${path}: ${reason}.`);
  }
}

export function parseJson(what: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${what} is not valid JSON: ${messageOf(error).replace(/\s+/g, ' ')}.`);
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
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

/** Replaces a file whole or not at all. A device or a pipe cannot be replaced, so it is written to. */
export async function saveFile(path: string, content: string | Buffer): Promise<void> {
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return writeFileSync(path, content);
  const { default: writeAtomically } = await import('write-file-atomic');
  writeAtomically.sync(path, content);
}
