import { weightsOpener } from '../weights.js';
import { WEIGHTS } from './layout.js';
import { Network } from './network.js';

export const openWeights = weightsOpener('grandmaster', WEIGHTS, (values) => {
  const network = new Network();
  network.setWeights(values);
  return network;
});
