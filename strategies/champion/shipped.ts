import { fileURLToPath } from 'node:url';
import type { Rules } from 'prsi-sim/core';
import { openWeights } from '../../src/network/champion/weights.js';
import { isTrainedFor } from '../../src/network/weights.js';
import { readWeights } from '../lib/weight-files.js';

/** A game under a preset is hardly changed by a cap this high. */
const AMPLE_TURNS = 300;

const shipped = (name: string): Uint8Array =>
  readWeights(fileURLToPath(new URL(`./${name}.weights`, import.meta.url)), openWeights);

/** The shipped file that plays these rules. */
export function shippedWeights(rules: Rules): Uint8Array {
  const presets = shipped('presets');
  const alike: Rules = {
    ...rules,
    finish: 'first',
    maxTurns: rules.maxTurns < AMPLE_TURNS ? rules.maxTurns : 1000,
  };
  return isTrainedFor(openWeights(presets), alike) ? presets : shipped('general');
}
