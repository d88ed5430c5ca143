import { InputError } from '../../../src/engine/input/errors.js';
import { isWider, type Rules } from '../../../src/engine/rules.js';
import { CANNOT_PLAY_WIDER } from '../../../src/formats/constants.js';
import { isTrainedFor, weightsOpener } from '../../../src/learn/weights.js';
import { Network } from './network.js';
import { WEIGHTS } from './shape.js';

export const openWeights = weightsOpener('champion', WEIGHTS, (values) => {
  const network = new Network();
  network.weights.set(values);
  return network;
});

/** The network's features know only Prší's own options, so no weights help. */

export const learningRefusal = (ruleSets: Rules[]): string | undefined =>
  ruleSets.some(isWider)
    ? 'champion cannot learn the rules cards and several, nor answers, debts, drawUntilPlayable or playAfterDebt. Use --for grandmaster, which learns any rules.'
    : undefined;

export function checkPlayable(rules: Rules): void {
  if (isWider(rules)) throw new InputError(CANNOT_PLAY_WIDER);
}

/** A game under a preset is hardly changed by a cap this high. */
const AMPLE_TURNS = 300;

/** Whether the shipped weights for the presets play these rules. Otherwise the general ones do. */
export const suitsPresets = (presets: Uint8Array, rules: Rules): boolean =>
  isTrainedFor(openWeights(presets), {
    ...rules,
    finish: 'first',
    maxTurns: rules.maxTurns < AMPLE_TURNS ? rules.maxTurns : 1000,
  });
