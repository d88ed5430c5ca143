// A strategy is known by one hash over its files. That depends on no path, nor on a text file's line ends, so it is
// the same on every machine.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../../engine/input/errors.js';
import { textOf } from '../../formats/text.js';
import type { Entrant, Scan, Scans } from '../../sim/batch.js';
import { BATCH_FILE } from '../external/launch.js';
import { reasonOf } from '../files/errors.js';
import { digest, isFile } from '../files/read.js';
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

/** Text, which has no zero byte, counts as if it had LF line ends. It may be too long for a string. */
function dataDigest(bytes: Buffer): string {
  if (bytes.includes(0)) return digest(bytes);
  const hash = createHash('sha256');
  let from = 0;
  for (let at = bytes.indexOf('\r\n'); at >= 0; at = bytes.indexOf('\r\n', from)) {
    hash.update(bytes.subarray(from, at));
    from = at + 1;
  }
  return hash.update(bytes.subarray(from)).digest('hex');
}

/** With its paths as a POSIX shell has them. `%~dp0` is a batch file's own folder. */
const shellOf = (file: string, bytes: Buffer): string =>
  BATCH_FILE.test(file) ? textOf(bytes).replace(/%~dp0/gi, './').replaceAll('\\', '/') : textOf(bytes);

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
      ? ['.', dirname(file)].flatMap((folder) => programsIn(shellOf(file, bytes), folder))
      : [];
  return {
    digest: dataDigest(bytes),
    ...(bytes.includes('\r\n') && { rawDigest: digest(bytes) }),
    relative: [],
    others,
    isCode: PROGRAM.test(file) || /^(#!|.ELF)/.test(start),
  };
}

/** That of a file as it is now. Undefined if it has gone. */
export function digestOf(file: string): string | undefined {
  if (!isFile(file)) return undefined;
  return SCRIPT.test(file) ? digest(scriptOf(contentOf(file))) : dataDigest(contentOf(file));
}

/** A stored digest may be over the file's bytes as they are. */
export const asDigestOf = (file: string, stored: string): string =>
  (isFile(file) && digest(contentOf(file)) === stored && digestOf(file)) || stored;

export interface Hashed {
  hash: string;
  /** Over only the named files and their relative imports. Checkpoints hold this one, and so may results. */
  narrowHash: string;
  raw: Entrant['raw'];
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
  const hashesOver = (digests: string[]): Pick<Hashed, 'hash' | 'narrowHash'> => {
    const first = digests.slice(0, narrow.size);
    return { hash: hashOver([...first, ...digests.slice(narrow.size).sort()]), narrowHash: hashOver(first) };
  };
  const scanned = [...all].map((file) => scans[file]);
  return {
    ...hashesOver(scanned.map((one) => one.digest)),
    raw: hashesOver(scanned.map((one) => one.rawDigest ?? one.digest)),
    scans,
  };
}

export const hashFiles = (files: string[]): string => hashStrategy(files).hash;
