import { fileURLToPath } from 'node:url';
import { openWeights } from '../../src/learn/network/weights.js';
import { readWeights, type TraineeSetup } from '../lib/weight-files.js';

export const shippedWeights = (): Uint8Array =>
  readWeights(fileURLToPath(new URL('./family.weights', import.meta.url)), openWeights);

export const grandmasterSetup: TraineeSetup = {
  open: openWeights,
  shipped: shippedWeights,
  from: 'grandmaster',
  // A higher one would spoil the shipped weights.
  rate: 0.0005,
};
