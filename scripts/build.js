// Brings dist up to date: the TypeScript, the WebAssembly, the shipped weights and the page.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { filesIn, step } from './build-step.js';

const FOLDERS = ['src', 'strategies', 'bench', 'results'];
const KERNELS = ['src/kernel', 'src/learn/network', 'strategies/champion/network'];
const sources = FOLDERS.flatMap(filesIn);
const weights = filesIn('strategies').filter((path) => path.endsWith('.weights'));
const typeScript = sources.filter((path) => /\.c?ts$/.test(path));

/** As a JavaScript module, which any bundler takes without being told how. JSON is parsed faster than code. */
function writeBytes(path, bytes) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `export default () => new Uint8Array(JSON.parse('[${bytes}]'));\n`);
  return [path];
}

/** What tsc makes of a source. Beside a declaration file, it is the build that writes the module. */
const outputsOf = (path) =>
  (path.endsWith('.d.ts') ? [] : ['.$1js', '.d.$1ts']).map((ending) =>
    join('dist', path.replace(/\.(c?)ts$/, ending)),
  );

/** Built-in strategies are found by listing a folder, so output whose source has gone must go. */
function removeStale(folder, wanted) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) removeStale(path, wanted);
    else if (!wanted.has(path)) rmSync(path);
  }
  if (readdirSync(folder).length === 0) rmSync(folder, { recursive: true });
}

/** `npm run typecheck` checks the types. */
async function compileTypeScript(isIntact) {
  // tsc trusts this record of what it has written.
  if (!isIntact) rmSync('dist/tsconfig.tsbuildinfo', { force: true });
  const compiler = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const words = ['--max-semi-space-size=64', compiler, '--noCheck'];
  const [status] = await once(spawn(process.execPath, words, { stdio: 'inherit' }), 'exit');
  if (status !== 0) process.exit(status ?? 1);
  chmodSync('dist/src/cli/main.js', 0o755);
  return { written: typeScript.flatMap(outputsOf).filter(existsSync) };
}

/** One at a time, since the compiler's passes have global settings. */
async function compileKernels() {
  for (const folder of KERNELS)
    await step(folder, [], async () => {
      const { bytes, read } = await (await import('./compile-kernel.js')).compileKernel(folder);
      return { read, written: writeBytes(`dist/${folder}/wasm.js`, bytes) };
    });
}

await Promise.all([step('typescript', typeScript, compileTypeScript), compileKernels()]);
for (const path of weights) copyFileSync(path, join('dist', path));

const declared = typeScript.filter((path) => path.endsWith('.d.ts'));
const beside = [...weights, ...declared.map((path) => path.replace(/\.d\.ts$/, '.js'))];
const wanted = new Set([...typeScript.flatMap(outputsOf), ...beside.map((path) => join('dist', path))]);
for (const folder of FOLDERS) removeStale(join('dist', folder), wanted);

await step('page', filesIn('src/web'), async () => (await import('./build-page.js')).buildPage());
