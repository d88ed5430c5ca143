import { fileURLToPath } from 'node:url';
import type { Rules } from 'prsi-sim/core';
import { readWeights, type TraineeSetup } from '../lib/weight-files.js';
import { learningRefusal, openWeights, suitsPresets } from './network/weights.js';

const shipped = (name: string): Uint8Array =>
  readWeights(fileURLToPath(new URL(`./${name}.weights`, import.meta.url)), openWeights);

/** The shipped file that plays these rules. */
export function shippedWeights(rules: Rules): Uint8Array {
  const presets = shipped('presets');
  return suitsPresets(presets, rules) ? presets : shipped('general');
}

export const championSetup: TraineeSetup = {
  open: openWeights,
  shipped: shippedWeights,
  from: 'nothing',
  rate: 0.002,
  refusalOf: learningRefusal,
};
