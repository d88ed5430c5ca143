import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import jsTokens from 'js-tokens';
import { reasonOf } from '../files/errors.js';
import { isFile } from '../files/read.js';
import { InputError } from '../input/errors.js';

export const SCRIPT = /\.[cm]?[jt]sx?$/i;
const ENDINGS = ['.js', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts', '.json'];

const IMPORT_WORD = /(?=\b(?:from|import|require)\b)/;

/** The relative paths that a script imports or requires, in order. */
function* localImports(script: string): Generator<string> {
  let isAfterImport = false;
  for (const { type, value } of jsTokens(script)) {
    if (isAfterImport && /^['"`]\.{1,2}(\/.*)?['"`]$/.test(value)) yield value.slice(1, -1);
    // Stored hashes also cover a file whose import stands in a comment or a string.
    else for (const part of value.split(IMPORT_WORD).slice(1)) yield* localImports(part);
    if (!type.endsWith('Comment') && !/^[\s(]+$/.test(value))
      isAfterImport = /^(from|import|require)$/.test(value);
  }
}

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
    for (const specifier of localImports(script ?? '')) all.add(resolveImport(file, specifier) ?? file);
  }
  return hash.digest('hex');
}
