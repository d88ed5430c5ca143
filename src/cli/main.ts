#!/usr/bin/env node
import { createRequire } from 'node:module';

// `require` loads a graph of modules a quarter faster than `import` does.
const { runCommand }: typeof import('./command.js') = createRequire(import.meta.url)('./command.js');
await runCommand(process.argv.slice(2));
