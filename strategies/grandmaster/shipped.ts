import { fileURLToPath } from 'node:url';
import type { Rules } from 'prsi-sim/core';
import { hasFurtherRules } from '../../src/engine/rule-table.js';
import { openWeights } from '../../src/learn/network/weights.js';
import { readWeights, type TraineeSetup } from '../lib/weight-files.js';

/** The shipped file that plays these rules. */
export function shippedWeights(rules: Rules): Uint8Array {
  const name = hasFurtherRules(rules) ? 'further' : 'family';
  return readWeights(fileURLToPath(new URL(`./${name}.weights`, import.meta.url)), openWeights);
}

export const grandmasterSetup: TraineeSetup = {
  open: openWeights,
  shipped: shippedWeights,
  from: 'grandmaster',
  // A higher one would spoil the shipped weights.
  rate: 0.0005,
};
