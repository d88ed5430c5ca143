// Runs a plugin's files once, as they are now. Unlike a `Copier`, it can wait for them, and words their errors.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { Jiti, JitiOptions, ModuleCache } from 'jiti';
import { textOf } from '../../formats/text.js';
import { realPathOf } from '../files/write.js';
import { isUsersFile } from './imports.js';

const JAVASCRIPT = /\.[cm]?js$/;
const ES_SYNTAX = /(^|[\s;])(import\s*["'*{]|import\s+[\w$]+\s*(,|from\b)|export\s*[*{]|export\s+\w)/;

const require = createRequire(import.meta.url);
// To import it, Node would first scan all its code for exports, which takes longer than loading it.
export const { createJiti } = require('jiti') as typeof import('jiti');
// Its default wraps every module in a proxy, which makes each imported call 200 times as slow.
export const compiler = createJiti(import.meta.url, { interopDefault: false });
/** The JavaScript files that have been loaded on this thread. jiti leaves those to Node, which never forgets one. */
const imported = new Set<string>();

export const sourceOf = (file: string): string => textOf(readFileSync(file));

/** A CommonJS module's exports, as `import` would give them. */
function withDefault(exported: unknown): unknown {
  if (Object(exported) !== exported || !Object.isExtensible(exported))
    return { ...Object(exported), default: exported };
  return 'default' in (exported as object)
    ? exported
    : Object.defineProperty(exported, 'default', { value: exported });
}

/** A cache for jiti in which each of the files is loaded anew when it is first asked for. */
function reloading(jiti: Jiti, files: string[]): ModuleCache {
  const cache: Record<string, { exports: unknown }> = {};
  for (const file of files) {
    const filename = realPathOf(file).replaceAll('\\', '/');
    cache[filename] = {
      get exports(): unknown {
        const source = sourceOf(file);
        if (file.endsWith('.cjs') || !(file.endsWith('.mjs') || ES_SYNTAX.test(source)))
          return withDefault(require(file));
        return jiti.evalModule(source, {
          filename,
          async: true,
          forceTranspile: true,
          cache: cache as ModuleCache,
        });
      },
    };
  }
  return cache as ModuleCache;
}

/** Hides the files from `require`. The function returned forgets the modules added since, so each load gets its own. */
export function forget(files: string[]): () => void {
  const { cache } = require;
  const kept = Object.entries(cache);
  for (const file of files) delete cache[realPathOf(file)];
  const before = new Set(Object.keys(cache));
  return () => {
    for (const file of Object.keys(cache)) if (!before.has(file) && isUsersFile(file)) delete cache[file];
    for (const [file, module] of kept) cache[file] = module;
  };
}

/** A plugin's exports. `filesSoFar` gives those that it is known to use, which may grow as it loads. */
export async function importAfresh(
  file: string,
  filesSoFar: () => string[],
  options: JitiOptions,
): Promise<unknown> {
  const jiti = createJiti(import.meta.url, {
    ...options,
    interopDefault: false,
    moduleCache: true,
    fsCache: false,
    transform: (given) => ({
      code: compiler.transform(given.filename ? { ...given, source: sourceOf(given.filename) } : given),
    }),
  });
  const scriptsSoFar = (): string[] => filesSoFar().filter((path) => JAVASCRIPT.test(path));
  const load = (): unknown => {
    if (imported.size === 0) return jiti.import(resolve(file));
    const isKnown = scriptsSoFar().some((path) => imported.has(path));
    const cache = reloading(jiti, [...imported, ...(isKnown ? scriptsSoFar() : [])]);
    const filename = realPathOf(file).replaceAll('\\', '/');
    return cache[filename]
      ? cache[filename].exports
      : jiti.evalModule(sourceOf(file), { filename, async: true, cache });
  };
  const restore = forget(filesSoFar());
  try {
    return await load();
  } finally {
    restore();
    for (const path of scriptsSoFar()) imported.add(path);
  }
}
