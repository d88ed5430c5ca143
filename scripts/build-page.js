// Bundles the page of `prsi-sim table` into dist/web. The WebAssembly must have been built.
import { createHash } from 'node:crypto';
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { filesIn } from './build-step.js';

const SOURCE = 'src/web';
const SITE = 'dist/web';
/** The files that have gone into a bundle. */
const read = new Set();

/** A module that the build writes has only its types among the sources. */
const builtModules = {
  name: 'built-modules',
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/wasm\.js$/ }, ({ resolveDir, path }) => ({
      path: resolve('dist', relative('.', resolveDir), path),
    })),
};

/** Gives the names of the script and of any style sheet. Each of `constants` is written into the script. */
async function bundle(entry, constants, options) {
  const { metafile } = await build({
    entryPoints: [join(SOURCE, entry)],
    outdir: join(SITE, 'assets'),
    // A host may cache these for good, since new content has a new name.
    entryNames: '[name]-[hash]',
    bundle: true,
    minify: true,
    format: 'esm',
    charset: 'utf8',
    target: ['chrome111', 'firefox114', 'safari16.4'],
    tsconfig: join(SOURCE, 'tsconfig.json'),
    loader: { '.weights': 'file' },
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
    plugins: [builtModules],
    metafile: true,
    ...options,
  });
  for (const path of Object.keys(metafile.inputs)) read.add(path);
  const [script, { cssBundle = '' }] = Object.entries(metafile.outputs).find(([, file]) => file.entryPoint);
  return { script: basename(script), style: basename(cssBundle) };
}

export async function buildPage() {
  rmSync(SITE, { recursive: true, force: true });
  const worker = await bundle('worker/index.ts', {});
  const { script, style } = await bundle('main.tsx', { WORKER_SCRIPT: worker.script });
  const page = readFileSync(join(SOURCE, 'index.html'), 'utf8');
  writeFileSync(join(SITE, 'index.html'), page.replace('main.js', script).replace('main.css', style));
  for (const name of readdirSync(join(SOURCE, 'public')))
    copyFileSync(join(SOURCE, 'public', name), join(SITE, name));

  const files = readdirSync(SITE, { recursive: true })
    .filter((name) => name !== 'assets')
    .map((name) => name.replaceAll('\\', '/'))
    .sort();
  const hash = createHash('sha256');
  for (const name of files) hash.update(readFileSync(join(SITE, name)));
  await bundle(
    'offline/index.ts',
    { SITE_FILES: files, SITE_HASH: hash.digest('hex').slice(0, 16) },
    // Browsers look for a new version under the name that they know.
    { outdir: SITE, entryNames: 'sw', format: 'iife' },
  );
  return { read: [...read], written: filesIn(SITE) };
}
