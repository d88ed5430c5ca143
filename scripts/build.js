import { spawnSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { bindImports } from './bind-imports.js';

// Built-in strategies are found by listing a folder, so stale output must go.
rmSync('dist', { recursive: true, force: true });
const compiler = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const { status } = spawnSync(process.execPath, [compiler], { stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);
for (const folder of ['dist/src/engine', 'dist/src/sim', 'dist/strategies']) bindImports(folder);
chmodSync('dist/src/cli/main.js', 0o755);
await import('./build-champion.js');
