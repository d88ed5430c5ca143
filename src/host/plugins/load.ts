import { existsSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, within } from '../../engine/input/errors.js';
import { closeName, didYouMean, suggestion } from '../../engine/input/names.js';
import { SEARCHES } from '../../kernel/kernel.js';
import { searchingInKernel } from '../../kernel/playouts.js';
import type { Strategy } from '../../strategy/contract.js';
import { validateStrategy } from '../../strategy/validate.js';
import type { Source } from './separated.js';

const BUILT_INS = new URL('../../../strategies/', import.meta.url);

const builtInUrl = (name: string): URL | undefined =>
  [`${name}.js`, `${name}/node.js`].map((path) => new URL(path, BUILT_INS)).find((url) => existsSync(url));

/** Adding a strategy is adding a file, or a folder with a `node.ts`. */
export function builtInNames(): string[] {
  return readdirSync(BUILT_INS)
    .map((entry) => entry.replace(/\.js$/, ''))
    .filter((name) => builtInUrl(name))
    .sort();
}

/** `name` must be one of `builtInNames`. */
export async function loadBuiltIn(name: string): Promise<Strategy> {
  return (await import(String(builtInUrl(name)))).default;
}

/** With `kernel`, a search makes its decisions there. */
export async function loadToPlay(name: string, kernel: boolean): Promise<Strategy> {
  const builtIn = await loadBuiltIn(name);
  return kernel && Object.hasOwn(SEARCHES, name) ? searchingInKernel(builtIn) : builtIn;
}

/** One of our own modules, for a plugin. Only a name that is missing reaches the proxy, so real ones stay fast. */
function lend(specifier: string, exported: Record<string, unknown>): [specifier: string, module: object] {
  const guard = new Proxy(Object.prototype, {
    get(target, name) {
      if (typeof name === 'symbol' || name in target || ['then', 'default', 'toJSON'].includes(name)) {
        return Reflect.get(target, name);
      }
      const help = exported.default ? ' Import it without braces.' : didYouMean(name, Object.keys(exported));
      throw new ReferenceError(`${specifier} exports no ${name}.${help}`);
    },
  });
  return [
    specifier,
    Object.setPrototypeOf(Object.fromEntries([['__esModule', true], ...Object.entries(exported)]), guard),
  ];
}

/** Loads TypeScript or JavaScript from anywhere on disk, with no project around it. */
export async function loadPlugin(file: string, filesSoFar: () => string[], kernel: boolean): Promise<Source> {
  const specifierOf = (name: string): string => `prsi-sim/strategies/${name}`;
  const entryPoints = ['prsi-sim', 'prsi-sim/core'];
  const specifiers = [...entryPoints, ...builtInNames().map(specifierOf)];
  // A built-in that has a folder is large, so it loads only for a plugin that imports it.
  const large = builtInNames().filter((name) => builtInUrl(name)?.pathname.endsWith('/node.js'));
  const small = builtInNames().filter((name) => !large.includes(name));
  const [{ importAfresh }, { Copier }, ...modules] = await Promise.all([
    import('./compile.js'),
    import('./copies.js'),
    ...entryPoints.map(async (specifier) => lend(specifier, await import(specifier))),
    ...small.map(async (name) => lend(specifierOf(name), { default: await loadToPlay(name, kernel) })),
  ]);
  const options = {
    virtualModules: Object.fromEntries(modules),
    alias: Object.fromEntries(
      large.map((name) => [specifierOf(name), fileURLToPath(builtInUrl(name) as URL)]),
    ),
  };
  const strategyIn = (loaded: unknown): Strategy =>
    within(file, () => {
      if (loaded === undefined || loaded === null) throw new InputError('it exports nothing.');
      return validateStrategy((loaded as { default?: unknown }).default ?? loaded);
    });
  const copier = new Copier(file, filesSoFar, options);
  const copy = (): Strategy => strategyIn(copier.copy());
  try {
    return { strategy: copy(), copy, milliseconds: () => copier.milliseconds };
  } catch {
    // If the fault is the plugin's, it comes again.
  }
  const loaded = await importAfresh(file, filesSoFar, options).catch((error) => {
    const [, typed] = /^Cannot find module '(prsi-sim\/[^']*)'/.exec(error?.message) ?? [];
    if (!typed) throw error;
    // What all specifiers have in common would make any two look close.
    const near = closeName(
      basename(typed),
      specifiers.map((one) => basename(one)),
    );
    throw new InputError(
      `${file}: there is no ${typed}.${suggestion(specifiers.find((one) => basename(one) === near))}`,
    );
  });
  return {
    strategy: strategyIn(loaded),
    obstacle: 'it loads only asynchronously, as with a top-level await',
  };
}
