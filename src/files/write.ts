import {
  accessSync,
  closeSync,
  constants,
  mkdirSync,
  openSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { InputError, RunError } from '../input/errors.js';
import { reasonOf } from './errors.js';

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
export async function saveFile(what: string, path: string, content: string | Uint8Array): Promise<void> {
  try {
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return writeFileSync(path, content);
    const { default: writeAtomically } = await import('write-file-atomic');
    writeAtomically.sync(path, Buffer.from(content));
  } catch (error) {
    throw new RunError(`cannot save ${what} ${path}: ${reasonOf(error)}.`);
  }
}
