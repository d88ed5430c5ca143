// A strategy is known by one hash over its files. That depends on no path, nor on a text file's line ends, so it is
// the same on every machine.
import { createHash } from 'node:crypto';
import { dirname, resolve } from 'node:path';
import { type Likeness, likenessTo } from '../../formats/older-hashes.js';
import { textOf } from '../../formats/text.js';
import type { Entrant, Scan, Scans } from '../../sim/batch.js';
import { BATCH_FILE } from '../external/launch.js';
import { contentOf, digest, isFile } from '../files/read.js';
import { PROGRAM, programsIn, pythonImports, scriptImports } from './imports.js';

export const SCRIPT = /\.[cm]?[jt]sx?$/i;
const READING = /\b(readFile|createReadStream|openSync)/;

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
  return { digest: dataDigest(bytes), others, isCode: PROGRAM.test(file) || /^(#!|.ELF)/.test(start) };
}

/** That of a file as it is now. Undefined if it has gone. */
export function digestOf(file: string): string | undefined {
  if (!isFile(file)) return undefined;
  return SCRIPT.test(file) ? digest(scriptOf(contentOf(file))) : dataDigest(contentOf(file));
}

const hashOver = (digests: string[]): string =>
  digests.reduce((hash, one) => hash.update(one, 'hex'), createHash('sha256')).digest('hex');

/**
 * Covers the `named` files, all that they import, and the `opened` ones. A file in `earlier` is not read
 * again, so that a hash goes on describing the code that was loaded.
 */
export function hashStrategy(
  named: string[],
  opened: string[] = [],
  earlier: Scans = {},
): { hash: string; scans: Scans } {
  const scans: Scans = {};
  const visit = (files: Set<string>, importsOf: (scanned: Scan) => string[]): void => {
    for (const file of files) {
      scans[file] ??= earlier[file] ?? scan(file);
      for (const imported of importsOf(scans[file])) files.add(imported);
    }
  };
  const files = new Set(named.map((file) => resolve(file)));
  visit(files, ({ relative = [] }) => relative);
  // The others are sorted, since the order in which they are opened may vary.
  const ordered = files.size;
  for (const file of opened) files.add(file);
  visit(files, ({ relative = [], others }) => [...relative, ...others]);
  const digests = [...files].map((file) => scans[file].digest);
  return { hash: hashOver([...digests.slice(0, ordered), ...digests.slice(ordered).sort()]), scans };
}

export const hashFiles = (files: string[], earlier?: Scans): string => hashStrategy(files, [], earlier).hash;

/** Whether the entrant is what one of the hashes in a stored file stands for. */
export function likenessOf(
  { hash, scans = {} }: Pick<Entrant, 'hash' | 'scans'>,
  stored: (string | undefined)[],
): Likeness {
  if (stored.includes(hash)) return 'same';
  const files = Object.entries(scans).map(([path, one]) => ({ ...one, bytes: contentOf(path) }));
  return likenessTo(stored, files, digest, hashOver);
}

/** Whether a file is the one that a stored digest stands for. */
export const isFileOf = (file: string, stored: string): boolean =>
  isFile(file) && likenessOf({ scans: { [file]: scan(file) } }, [hashOver([stored])]) === 'same';
