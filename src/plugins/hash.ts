// A strategy is known by one hash over its files. That depends on no path, nor on a script's line ends, so it is
// the same on every machine.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { reasonOf } from '../files/errors.js';
import { digest, isFile } from '../files/read.js';
import { textOf } from '../formats/text.js';
import { InputError } from '../input/errors.js';
import type { Scan, Scans } from '../sim/batch.js';
import { PROGRAM, programsIn, pythonImports, scriptImports } from './imports.js';

export const SCRIPT = /\.[cm]?[jt]sx?$/i;
const READING = /\b(readFile|createReadStream|openSync)/;

function contentOf(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new InputError(`cannot read ${file}: ${reasonOf(error)}.`);
  }
}

const scriptOf = (bytes: Buffer): string => textOf(bytes).replaceAll('\r\n', '\n');

function scan(file: string): Scan {
  const bytes = contentOf(file);
  if (SCRIPT.test(file)) {
    const script = scriptOf(bytes);
    return {
      digest: digest(script),
      ...scriptImports(file, script),
      isCode: true,
      opensFiles: READING.test(script),
    };
  }
  const start = bytes.toString('latin1', 0, 100);
  const isPython = /\.pyw?$/i.test(file) || /^#!.*python/.test(start);
  const isShell = /\.(sh|bat|cmd)$/i.test(file) || /^#!.*sh\b/.test(start);
  const others = isPython
    ? pythonImports(file, textOf(bytes))
    : isShell
      ? ['.', dirname(file)].flatMap((folder) => programsIn(textOf(bytes), folder))
      : [];
  return {
    digest: digest(bytes),
    relative: [],
    others,
    isCode: PROGRAM.test(file) || /^(#!|.ELF)/.test(start),
  };
}

/** That of a file as it is now. Undefined if it has gone. */
export const digestOf = (file: string): string | undefined =>
  isFile(file) ? digest(SCRIPT.test(file) ? scriptOf(contentOf(file)) : contentOf(file)) : undefined;

export interface Hashed {
  hash: string;
  /** Over only the named files and their relative imports. Checkpoints hold this one, and so may results. */
  narrowHash: string;
  scans: Scans;
}

const hashOver = (digests: string[]): string =>
  digests.reduce((hash, one) => hash.update(one, 'hex'), createHash('sha256')).digest('hex');

/**
 * Covers the `named` files, all that they import, and the `opened` ones. A file in `earlier` is not read
 * again, so that a hash goes on describing the code that was loaded.
 */
export function hashStrategy(named: string[], opened: string[] = [], earlier: Scans = {}): Hashed {
  const scans: Scans = {};
  const visit = (files: Set<string>, importsOf: (scanned: Scan) => string[]): void => {
    for (const file of files) {
      scans[file] ??= earlier[file] ?? scan(file);
      for (const imported of importsOf(scans[file])) files.add(imported);
    }
  };
  const narrow = new Set(named.map((file) => resolve(file)));
  visit(narrow, ({ relative }) => relative);
  const all = new Set([...narrow, ...opened]);
  visit(all, ({ relative, others }) => [...relative, ...others]);
  const digests = [...all].map((file) => scans[file].digest);
  const first = digests.slice(0, narrow.size);
  return {
    hash: hashOver([...first, ...digests.slice(narrow.size).sort()]),
    narrowHash: hashOver(first),
    scans,
  };
}

export const hashFiles = (files: string[]): string => hashStrategy(files).hash;
