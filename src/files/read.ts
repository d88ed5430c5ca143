import { createHash } from 'node:crypto';
import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../input/errors.js';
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

/** UTF-8, unless a byte-order mark says UTF-16. */
export const textOf = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** `what` names the file in messages. */
export function readText(what: string, path: string, maxBytes: number): string {
  try {
    const bytes = readUpTo(path, maxBytes);
    const text = textOf(bytes);
    if (/[\0\ufffd]/.test(text) && !bytes.includes('\ufffd'))
      throw new Error('it is not UTF-8 text. Save it as UTF-8');
    return text;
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

async function* piecesOf(path: string, maxLineBytes: number): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let sinceLine = 0;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    sinceLine = chunk.includes(10) ? 0 : sinceLine + chunk.length;
    if (sinceLine > maxLineBytes) throw new Error(`it has a line of more than ${maxLineBytes / MEGABYTE} MB`);
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    yield decoder.decode(chunk, { stream: true });
  }
}

/** The lines that are not blank, read no further than the caller goes. */
export async function* linesOf(
  path: string,
  maxBytes: number,
): AsyncGenerator<[number: number, text: string]> {
  const input = Readable.from(piecesOf(path, maxBytes));
  try {
    let number = 0;
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      number++;
      if (line.trim() !== '') yield [number, line.trim()];
    }
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${reasonOf(error)}.`);
  } finally {
    input.destroy();
  }
}

export const digest = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex');
