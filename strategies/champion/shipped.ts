import { fileURLToPath } from 'node:url';
import type { Rules } from 'prsi-sim/core';
import { openWeights, suitsPresets } from '../../src/network/champion/weights.js';
import { readWeights } from '../lib/weight-files.js';

const shipped = (name: string): Uint8Array =>
  readWeights(fileURLToPath(new URL(`./${name}.weights`, import.meta.url)), openWeights);

/** The shipped file that plays these rules. */
export function shippedWeights(rules: Rules): Uint8Array {
  const presets = shipped('presets');
  return suitsPresets(presets, rules) ? presets : shipped('general');
}
