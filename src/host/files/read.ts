import { createHash } from 'node:crypto';
import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../../engine/input/errors.js';
import { checkedText, type Line, linesIn } from '../../formats/text.js';
import { reasonOf } from './errors.js';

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

/** `what` names the file in messages. */
export function readText(what: string, path: string, maxBytes: number): string {
  try {
    return checkedText(readUpTo(path, maxBytes));
  } catch (error) {
    throw new InputError(`cannot read ${what} ${path}: ${reasonOf(error)}.`);
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** `length` bytes from a place in a file. Those that it lacks are zeros. */
export function bytesAt(path: string, start: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  try {
    const file = openSync(path, 'r');
    readSync(file, bytes, 0, length, start);
    closeSync(file);
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${reasonOf(error)}.`);
  }
  return bytes;
}

export const isUtf16 = (path: string): boolean =>
  getBOMEncoding(bytesAt(path, 0, 2))?.startsWith('utf-16') === true;

export async function* linesOf(path: string, maxBytes: number): AsyncGenerator<Line> {
  try {
    yield* linesIn(createReadStream(path), maxBytes);
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${reasonOf(error)}.`);
  }
}

export const digest = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex');
