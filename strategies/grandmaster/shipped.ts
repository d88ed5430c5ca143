import { fileURLToPath } from 'node:url';
import { openWeights } from '../../src/learn/network/weights.js';
import { readWeights } from '../lib/weight-files.js';

export const shippedWeights = (): Uint8Array =>
  readWeights(fileURLToPath(new URL('./family.weights', import.meta.url)), openWeights);
