// The only part of a strategy that needs Node.
import { readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { InputError, type Rules } from 'prsi-sim/core';
import { mismatches, openWeights } from '../../src/network/weights.js';

const MAX_BYTES = 2 ** 24;
/** A game under a preset is hardly changed by a cap this high. */
const AMPLE_TURNS = 300;

const files = new Map<string, { stamp: string; bytes: Uint8Array }>();

/** The checked bytes of a file. It is read again only if it has changed, as when it is trained again. */
export function readWeights(path: string): Uint8Array {
  const name = `the weights file ${path}`;
  let file = files.get(path);
  try {
    const stats = statSync(path);
    const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    if (file?.stamp !== stamp)
      file = {
        stamp,
        bytes: stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(path) : new Uint8Array(),
      };
  } catch (error) {
    const { code } = error as { code?: string };
    throw new InputError(`${name} ${code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`}.`);
  }
  openWeights(file.bytes, name);
  files.set(path, file);
  return file.bytes;
}

const shipped = (name: string): Uint8Array =>
  readWeights(fileURLToPath(new URL(`./${name}.weights`, import.meta.url)));

/** The shipped file that plays these rules. */
export function shippedWeights(rules: Rules): Uint8Array {
  const presets = shipped('presets');
  const alike: Rules = {
    ...rules,
    finish: 'first',
    maxTurns: rules.maxTurns < AMPLE_TURNS ? rules.maxTurns : 1000,
  };
  return mismatches(openWeights(presets), alike).length === 0 ? presets : shipped('general');
}
