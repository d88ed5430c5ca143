import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { reasonOf } from '../files/errors.js';
import { isFile } from '../files/files.js';
import { InputError } from '../input/errors.js';

export const SCRIPT = /\.[cm]?[jt]sx?$/i;
const LOCAL_IMPORT = /\b(?:from|import|require)[\s(]*['"`](\.{1,2}(?:\/[^'"`\n]*)?)['"`]/g;
const ENDINGS = ['.js', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts', '.json'];

function resolveImport(from: string, specifier: string): string | undefined {
  const path = resolve(dirname(from), specifier);
  const candidates = ENDINGS.flatMap((ending) => [path + ending, `${path}/index${ending}`]);
  return [path, path.replace(/js$/, 'ts'), ...candidates].find(isFile);
}

function contentOf(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new InputError(`cannot read ${file}: ${reasonOf(error)}.`);
  }
}

/**
 * One hash over the contents of files and of the local files that scripts among them import. It runs no
 * code and depends on no path, nor on a script's line ends, so it is the same on every machine.
 */
export function hashFiles(files: string[]): string {
  const hash = createHash('sha256');
  const all = new Set(files.map((file) => resolve(file)));
  for (const file of all) {
    const bytes = contentOf(file);
    const script = SCRIPT.test(file) ? new TextDecoder().decode(bytes).replaceAll('\r\n', '\n') : undefined;
    hash.update(
      createHash('sha256')
        .update(script ?? bytes)
        .digest(),
    );
    for (const [, specifier] of script?.matchAll(LOCAL_IMPORT) ?? [])
      all.add(resolveImport(file, specifier) ?? file);
  }
  return hash.digest('hex');
}
