import { fileURLToPath } from 'node:url';
import type { Rules } from 'prsi-sim/core';
import { openWeights, shippedFor } from '../../src/learn/network/weights.js';
import { readWeights, type TraineeSetup } from '../lib/weight-files.js';

export const shippedWeights = (rules: Rules): Uint8Array =>
  readWeights(fileURLToPath(new URL(`./${shippedFor(rules)}.weights`, import.meta.url)), openWeights);

export const grandmasterSetup: TraineeSetup = {
  open: openWeights,
  shipped: shippedWeights,
  from: 'grandmaster',
  // A higher one would spoil the shipped weights.
  rate: 0.0005,
};
