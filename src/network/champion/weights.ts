import { isWider, type Rules } from '../../engine/rules.js';
import { InputError } from '../../input/errors.js';
import { weightsOpener } from '../weights.js';
import { Network } from './network.js';
import { WEIGHTS } from './shape.js';

export const openWeights = weightsOpener('champion', WEIGHTS, (values) => {
  const network = new Network();
  network.weights.set(values);
  return network;
});

/** The network's features know only Prší's own options, so no weights help. */
export const CANNOT_PLAY_WIDER =
  'champion was not trained for card effects or for several cards at once (the rules cards and several, as in faraon and maumau). grandmaster plays any rules.';

export function checkPlayable(rules: Rules): void {
  if (isWider(rules)) throw new InputError(CANNOT_PLAY_WIDER);
}
