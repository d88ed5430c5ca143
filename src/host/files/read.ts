import { createHash } from 'node:crypto';
import { closeSync, createReadStream, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../../engine/input/errors.js';
import { checkedText, type Line, linesIn } from '../../formats/text.js';
import { reasonOf } from './errors.js';

const unreadable = (name: string, error: unknown): InputError =>
  new InputError(`cannot read ${name}: ${reasonOf(error)}.`);

/** Gives `read` the open file. `name` stands for it in messages. */
function withFile<T>(path: string, name: string, read: (file: number) => T): T {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    return read(file);
  } catch (error) {
    throw unreadable(name, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Reads in pieces, because a pipe or a device has no size to check first. */
function readUpTo(file: number, maxBytes: number): Buffer {
  const tooLarge = new Error(`it is larger than the limit of ${maxBytes / 1024} KB`);
  if (fstatSync(file).size > maxBytes) throw tooLarge;
  const pieces: Buffer[] = [];
  for (let total = 0; total <= maxBytes; ) {
    const piece = Buffer.allocUnsafe(65_536);
    const length = readSync(file, piece);
    if (length === 0) return Buffer.concat(pieces);
    pieces.push(piece.subarray(0, length));
    total += length;
  }
  throw tooLarge;
}

/** `what` names the file in messages. */
export const readText = (what: string, path: string, maxBytes: number): string =>
  withFile(path, `${what} ${path}`, (file) => checkedText(readUpTo(file, maxBytes)));

export const contentOf = (path: string): Buffer => withFile(path, path, (file) => readFileSync(file));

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
  withFile(path, path, (file) => readSync(file, bytes, 0, length, start));
  return bytes;
}

export const isUtf16 = (path: string): boolean =>
  getBOMEncoding(bytesAt(path, 0, 2))?.startsWith('utf-16') === true;

export async function* linesOf(path: string, maxBytes: number): AsyncGenerator<Line> {
  try {
    yield* linesIn(createReadStream(path), maxBytes);
  } catch (error) {
    throw unreadable(path, error);
  }
}

export const digest = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex');
