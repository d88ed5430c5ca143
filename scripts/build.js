// Compiles the TypeScript, and adds what tsc does not make: the WebAssembly, the shipped weights and the page.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { COMPILED, compileKernel } from './compile-kernel.js';

/** As a JavaScript module, which any bundler takes without being told how. */
const writeBytes = (path, bytes) => writeFileSync(path, `export default () => new Uint8Array([${bytes}]);\n`);

// Built-in strategies are found by listing a folder, so stale output must go.
rmSync('dist', { recursive: true, force: true });
const compiler = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const compiled = once(spawn(process.execPath, [compiler], { stdio: 'inherit' }), 'exit');
const kernels = [];
// One at a time, since the compiler's passes have global settings.
for (const folder of COMPILED) kernels.push([folder, await compileKernel(folder)]);
const [status] = await compiled;
if (status !== 0) process.exit(status ?? 1);
chmodSync('dist/src/cli/main.js', 0o755);

for (const [folder, bytes] of kernels) writeBytes(`dist/${folder}/wasm.js`, bytes);

for (const name of readdirSync('strategies', { recursive: true }).filter((file) =>
  file.endsWith('.weights'),
)) {
  copyFileSync(`strategies/${name}`, `dist/strategies/${name}`);
}

await import('./build-page.js');
