// How a trained strategy reads weights under Node.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { InputError, type Rules } from 'prsi-sim/core';
import type { Hash } from '../../src/formats/weights.js';
import type { WeightsOpener } from '../../src/learn/weights.js';

/** How `train` starts for one player. */
export interface TraineeSetup {
  open: WeightsOpener<{ weights: Float32Array }>;
  shipped(rules: Rules): Uint8Array;
  /** The defaults of those options. */
  from: string;
  rate: number;
  /** Why it cannot learn these rule sets, if it cannot. */
  refusalOf?(ruleSets: Rules[]): string | undefined;
}

const MAX_BYTES = 2 ** 24;

const files = new Map<string, { stamp: string; bytes: Uint8Array }>();

/** The checked bytes of a file. It is read again only if it has changed, as when it is trained again. */
export function readWeights(
  path: string,
  open: (bytes: Uint8Array, name: string, hash: Hash) => unknown,
): Uint8Array {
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
  open(file.bytes, name, (bytes) => createHash('sha256').update(bytes).digest());
  files.set(path, file);
  return file.bytes;
}
