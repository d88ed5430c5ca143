import { createHash } from 'node:crypto';
import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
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

/** A UTF-8 file, with or without a byte-order mark. `what` names it in messages. */
export function readText(what: string, path: string, maxBytes: number): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readUpTo(path, maxBytes));
  } catch (error) {
    const reason = error instanceof TypeError ? 'it is not UTF-8 text. Save it as UTF-8' : reasonOf(error);
    throw new InputError(`cannot read ${what} ${path}: ${reason}.`);
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The lines that are not blank, read no further than the caller goes. */
export async function* linesOf(
  path: string,
  maxBytes: number,
): AsyncGenerator<[number: number, text: string]> {
  const input = createReadStream(path);
  let sinceLine = 0;
  input.on('data', (chunk) => {
    sinceLine = (chunk as Buffer).includes(10) ? 0 : sinceLine + chunk.length;
    if (sinceLine > maxBytes)
      input.destroy(new Error(`it has a line of more than ${maxBytes / MEGABYTE} MB`));
  });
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
