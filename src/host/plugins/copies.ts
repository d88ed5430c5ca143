// Runs a plugin's own files again and again, each time with variables of their own. They are read and compiled once,
// so a copy is quick to make, V8 optimises all copies as one, and an edit during the run reaches none.
import { createRequire, isBuiltin } from 'node:module';
import { dirname, extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isModuleNamespaceObject } from 'node:util/types';
import { compileFunction, constants } from 'node:vm';
import type { Jiti, JitiOptions } from 'jiti';
import { realPathOf } from '../files/write.js';
import { compiler, createJiti, forget, sourceOf } from './compile.js';
import { SCRIPT } from './hash.js';
import { isUsersFile } from './imports.js';

const COMMON_JS = ['exports', 'require', 'module', '__filename', '__dirname'];
/** jiti's code calls the first two. The third takes the place of an awaited `jitiImport`. */
const IMPORTERS = ['jitiImport', 'jitiESMResolve', 'jitiImportNow'];
/** What jiti makes of an import statement. */
const AWAITED_IMPORT = /await jitiImport(?=\(("[^"]*"|'[^']*')\)(?!\s*\.(then|catch|finally)\b))/g;

/** What a specifier stands for: one of the user's files, or else a module that all copies share. */
type Target = { path: string } | { shared: unknown };
type Modules = Map<string, { exports: unknown }>;

interface Compiled {
  run: (...given: unknown[]) => void;
  isEs: boolean;
  require: NodeJS.Require;
  jiti: Jiti;
  imported: Map<string, Target>;
  required: Map<string, Target>;
}

/** A module's exports, as `import` would give them. */
const asImported = (exported: unknown): unknown =>
  isModuleNamespaceObject(exported)
    ? exported
    : { ...(!Array.isArray(exported) && Object(exported)), default: exported };

const functionOf = (code: string, filename: string): Compiled['run'] =>
  compileFunction(code, [...COMMON_JS, ...IMPORTERS], {
    filename,
    importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  }) as Compiled['run'];

function codeOf(path: string): Pick<Compiled, 'run' | 'isEs'> {
  const source = sourceOf(path);
  if (extname(path) === '.json')
    return { run: functionOf(`module.exports = JSON.parse(${JSON.stringify(source)});`, path), isEs: false };
  try {
    if (/\.c?js$/.test(path)) return { run: functionOf(source, path), isEs: false };
  } catch (error) {
    // As for Node, a .js file is an ES module if it does not compile as CommonJS.
    if (path.endsWith('.cjs')) throw error;
  }
  const code = compiler.transform({ filename: path, source, ts: /tsx?$/.test(path), async: true });
  if (code.includes('__JITI_ERROR__')) throw new SyntaxError(`cannot compile ${path}`);
  return { run: functionOf(code.replace(AWAITED_IMPORT, 'jitiImportNow'), path), isEs: true };
}

export class Copier {
  /** The time that making copies has taken, without the work that is done only once. */
  milliseconds = 0;
  private readonly compiled = new Map<string, Compiled>();
  private readonly path: string;
  /** Whether a file may go round our `require` with one from `createRequire`. */
  private mayRequire = false;

  constructor(
    file: string,
    private readonly filesSoFar: () => string[],
    private readonly options: JitiOptions,
  ) {
    this.path = realPathOf(file);
  }

  /** The plugin's exports. Throws at a top-level await, as at any error in its files. */
  copy(): unknown {
    const restore = this.mayRequire || this.compiled.size === 0 ? forget(this.filesSoFar()) : undefined;
    try {
      return this.timed(1, () => this.exportsOf(this.path, new Map(), true));
    } finally {
      restore?.();
    }
  }

  private timed<T>(sign: number, work: () => T): T {
    const started = process.uptime();
    const done = work();
    this.milliseconds += sign * 1000 * (process.uptime() - started);
    return done;
  }

  private exportsOf(path: string, modules: Modules, isImport: boolean): unknown {
    const file = this.compiled.get(path) ?? this.timed(-1, () => this.compile(path));
    const module = modules.get(path) ?? { exports: {} };
    if (!modules.has(path)) {
      modules.set(path, module);
      const now = (specifier: string): unknown => this.load(file, specifier, modules, true);
      file.run.call(
        module.exports,
        module.exports,
        Object.assign((specifier: string) => this.load(file, specifier, modules, false), file.require),
        module,
        path,
        dirname(path),
        async (specifier: string) => now(specifier),
        file.jiti.esmResolve,
        now,
      );
    }
    return isImport && !file.isEs ? asImported(module.exports) : module.exports;
  }

  private load(file: Compiled, specifier: string, modules: Modules, isImport: boolean): unknown {
    const targets = isImport ? file.imported : file.required;
    const target = targets.get(specifier) ?? this.timed(-1, () => this.find(file, specifier, isImport));
    targets.set(specifier, target);
    return 'path' in target ? this.exportsOf(target.path, modules, isImport) : target.shared;
  }

  private find({ isEs, require, jiti }: Compiled, specifier: string, isImport: boolean): Target {
    const lent = this.options.virtualModules?.[specifier];
    if (lent) return { shared: lent };
    this.mayRequire ||= /^(node:)?module$/.test(specifier);
    let path = specifier;
    if (!isBuiltin(specifier)) {
      path = realPathOf(
        isImport ? fileURLToPath(jiti.esmResolve(specifier)) : (isEs ? jiti : require).resolve(specifier),
      );
      if (
        (isUsersFile(path) || this.filesSoFar().includes(path)) &&
        (SCRIPT.test(path) || extname(path) === '.json')
      )
        return { path };
    }
    return { shared: isImport ? asImported(require(path)) : require(path) };
  }

  private compile(path: string): Compiled {
    const compiled: Compiled = {
      ...codeOf(path),
      require: createRequire(path),
      jiti: createJiti(path, { ...this.options, fsCache: false }),
      imported: new Map(),
      required: new Map(),
    };
    this.compiled.set(path, compiled);
    return compiled;
  }
}
