// Finds the user's own files that a script imports, without running it.
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import jsTokens from 'js-tokens';
import { isFile } from '../files/read.js';

const ENDINGS = ['.js', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts', '.json'];
const RELATIVE = /^\.{1,2}(\/|$)/;
export const OUR_FOLDER = fileURLToPath(new URL('../../../', import.meta.url));
const NOT_THE_USERS = /[/\\](node_modules[/\\]|jiti[/\\][^/\\]+$|package\.json$)|^\/(proc|sys|dev)\//;

/** Not part of a package, of prsi-sim, of the compiler's cache or of the system. `path` is absolute. */
export const isUsersFile = (path: string): boolean =>
  !path.startsWith(OUR_FOLDER) && !NOT_THE_USERS.test(path);

/** What a script imports or requires, in order. */
function* specifiersIn(script: string): Generator<string> {
  let isAfterImport = false;
  for (const { type, value } of jsTokens(script)) {
    if (isAfterImport && /^['"`].*['"`]$/.test(value)) yield value.slice(1, -1);
    if (!type.endsWith('Comment') && !/^[\s(]+$/.test(value))
      isAfterImport = /^(from|import|require)$/.test(value);
  }
}

function resolveRelative(from: string, specifier: string): string | undefined {
  const path = resolve(dirname(from), specifier);
  const candidates = ENDINGS.flatMap((ending) => [path + ending, join(path, `index${ending}`)]);
  return [path, path.replace(/js$/, 'ts'), ...candidates].find(isFile);
}

function resolveOther(from: string, specifier: string): string | undefined {
  if (isBuiltin(specifier) || /^prsi-sim($|\/)/.test(specifier)) return undefined;
  try {
    const path = createRequire(from).resolve(
      specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier,
    );
    return isUsersFile(path) ? path : undefined;
  } catch {
    // Loading reports an import that is really missing.
    return undefined;
  }
}

/** `others` are found through `#name`, an absolute path or a linked package. */
export function scriptImports(file: string, script: string): { relative: string[]; others: string[] } {
  const specifiers = [...specifiersIn(script)];
  return {
    relative: specifiers.flatMap((one) => (RELATIVE.test(one) && resolveRelative(file, one)) || []),
    others: specifiers.flatMap((one) => (!RELATIVE.test(one) && resolveOther(file, one)) || []),
  };
}

/** The files that importing `a.b` from a folder runs. */
export function pythonModule(folder: string, name: string): string[] {
  const parts = name.split('.').filter(Boolean);
  const stems = parts.map((_, at) => join(folder, ...parts.slice(0, at + 1)));
  return stems.flatMap((stem) => [`${stem}.py`, join(stem, '__init__.py')]).filter(isFile);
}

const PYTHON_IMPORT =
  /(?:^|[;:])[ \t]*(?:from[ \t]+(\.*)([\p{L}\d_.]*)[ \t]+)?import\b[ \t]*(\([^)]*|[^\n;#]*)/gmu;

/** Python looks in the folder of the first script, which is that of the importing file or of its top package. */
function pythonRoots(folder: string): string[] {
  const isPackage = isFile(join(folder, '__init__.py')) && dirname(folder) !== folder;
  return [folder, ...(isPackage ? pythonRoots(dirname(folder)) : [])];
}

export function pythonImports(file: string, script: string): string[] {
  return [...script.matchAll(PYTHON_IMPORT)].flatMap(([, dots, from = '', list]) => {
    const folders = dots ? [resolve(file, '../'.repeat(dots.length))] : pythonRoots(dirname(file));
    const names = list.split(',').map((item) => `${from}.${/[\p{L}\d_.]+/u.exec(item)?.[0] ?? ''}`);
    return folders.flatMap((folder) => names.flatMap((name) => pythonModule(folder, name)));
  });
}

export const PROGRAM = /\.([cm]?[jt]sx?|pyw?|sh|bat|cmd|rb|pl|lua|php|r|jar|exe)$/i;

/** The programs in a folder that some lines of shell name. */
export const programsIn = (shell: string, folder: string): string[] =>
  (shell.replace(/^\s*#.*/gm, '').match(/[\p{L}\d_./-]+/gu) ?? [])
    .filter((word) => PROGRAM.test(word))
    .flatMap((word) => [resolve(folder, word), resolve(folder, `./${word}`)].find(isFile) ?? [])
    .filter(isUsersFile);
