import { hasFurtherRules } from '../../engine/rule-table.js';
import type { Rules } from '../../engine/rules.js';
import { weightsOpener } from '../weights.js';
import { WEIGHTS } from './layout.js';
import { Network } from './network.js';

export const openWeights = weightsOpener('grandmaster', WEIGHTS, (values) => {
  const network = new Network();
  network.setWeights(values);
  return network;
});

/** The name of the shipped file that plays these rules. */
export const shippedFor = (rules: Rules): 'family' | 'further' =>
  hasFurtherRules(rules) ? 'further' : 'family';
