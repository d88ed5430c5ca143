// Compiles the champion's kernel, and puts its weights beside it.
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import loadWabt from 'wabt';
import { KERNEL_SOURCE } from '../dist/src/network/arithmetic-source.js';

const FOLDER = 'strategies/champion';

const kernel = (await loadWabt()).parseWat('kernel.wat', KERNEL_SOURCE);
kernel.validate();
writeFileSync(`dist/src/network/kernel.wasm`, kernel.toBinary({}).buffer);
for (const name of readdirSync(FOLDER).filter((file) => file.endsWith('.weights'))) {
  copyFileSync(`${FOLDER}/${name}`, `dist/${FOLDER}/${name}`);
}
