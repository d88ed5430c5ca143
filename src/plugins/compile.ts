// Runs a plugin's files, as they are now.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { createJiti, type JitiOptions } from 'jiti';
import { textOf } from '../files/read.js';
import { realPathOf } from '../files/write.js';
import { InputError, messageOf } from '../input/errors.js';
import type { Scans } from '../sim/batch.js';
import { SCRIPT } from './hash.js';
import { isUsersFile } from './imports.js';

// Its default wraps every module in a proxy, which makes each imported call 200 times as slow.
const compiler = createJiti(import.meta.url, { interopDefault: false });
const { cache } = createRequire(import.meta.url);
/** The digests of the modules that Node itself has imported on this thread. It never forgets one. */
const imported = new Map<string, string>();

/** jiti gives each module that it compiles a `require` of its own. */
const isCompiled = (file: string): boolean => Object.hasOwn(cache[realPathOf(file)] ?? {}, 'require');

/** Forgets the modules that `load` adds, so that the next plugin or run gets its own. */
async function forgetting(scans: Scans, load: () => Promise<unknown>): Promise<unknown> {
  const kept = Object.entries(cache);
  for (const file of Object.keys(scans)) delete cache[realPathOf(file)];
  const before = new Set(Object.keys(cache));
  try {
    return await load();
  } finally {
    for (const [file, { digest }] of Object.entries(scans))
      if (SCRIPT.test(file) && !isCompiled(file) && !imported.has(file)) imported.set(file, digest);
    for (const file of Object.keys(cache)) if (!before.has(file) && isUsersFile(file)) delete cache[file];
    for (const [file, module] of kept) cache[file] = module;
  }
}

/** A plugin's exports. `scans` are of its files. */
export function importAfresh(file: string, scans: Scans, options: JitiOptions): Promise<unknown> {
  const jiti = createJiti(import.meta.url, {
    ...options,
    interopDefault: false,
    moduleCache: true,
    fsCache: false,
    transform: (given) => ({
      code: compiler.transform(
        given.filename ? { ...given, source: textOf(readFileSync(given.filename)) } : given,
      ),
    }),
  });
  const again = Object.keys(scans).filter((path) => imported.has(path));
  return forgetting(scans, async () => {
    try {
      // This way nothing comes from Node's own cache, but it cannot run a top-level await.
      if (again.length > 0) return jiti(resolve(file));
    } catch (error) {
      const changed = again.find((path) => imported.get(path) !== scans[path].digest);
      if (changed && !/\bawait\b/.test(messageOf(error))) throw error;
      if (changed)
        throw new InputError(
          `${changed} has changed, and Node cannot load it again in this process. Leave out inProcess, or restart.`,
        );
    }
    return jiti.import(resolve(file));
  });
}
