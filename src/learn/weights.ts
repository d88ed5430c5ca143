// Weights files, opened for the trained player that they belong to.

import { InputError } from '../engine/input/errors.js';
import { hasFurtherRules } from '../engine/rule-table.js';
import { differingRules, flatRules, type Rules } from '../engine/rules.js';
import type { Trainee } from '../formats/constants.js';
import { decodeWeights, type Hash, type WeightsHeading } from '../formats/weights.js';

/** A weights file, ready to play. */
export interface Trained<Network> extends WeightsHeading {
  network: Network;
  /** What messages call it. */
  name: string;
}

export type WeightsOpener<Network> = (bytes: Uint8Array, name?: string, hash?: Hash) => Trained<Network>;

/** The same bytes are decoded once, however many seats play them. */
export function weightsOpener<Network>(
  trainee: Trainee,
  count: number,
  networkOf: (values: Float32Array) => Network,
): WeightsOpener<Network> {
  const opened = new WeakMap<Uint8Array, Trained<Network>>();
  return (bytes, name = 'the weights file', hash = undefined) => {
    let trained = opened.get(bytes);
    if (!trained) {
      const { values, ...heading } = decodeWeights(name, bytes, trainee, count, hash);
      trained = { ...heading, name, network: networkOf(values) };
      opened.set(bytes, trained);
    }
    return trained;
  };
}

/** How `rules` differ from the nearest that the weights were trained for. Empty if they fit. */
function mismatches({ rules: trained }: WeightsHeading, rules: Rules): string[] {
  if (trained === 'any' && hasFurtherRules(rules)) return ['a mix without the further rules'];
  if (typeof trained === 'string') return [];
  const valueIn = (one: Rules, name: string): unknown => flatRules(one)[name] ?? 'unset';
  return trained
    .map((own) =>
      differingRules(own, rules).map((name) => `${name}=${valueIn(own, name)}, not ${valueIn(rules, name)}`),
    )
    .reduce((nearest, next) => (next.length < nearest.length ? next : nearest));
}

export const isTrainedFor = (heading: WeightsHeading, rules: Rules): boolean =>
  mismatches(heading, rules).length === 0;

/** Refuses weights that were trained for other rules or, if those are allowed, gives the player's caveat. */
export function checkTrainedFor(
  trained: Trained<unknown>,
  rules: Rules,
  allowsAnyRules: boolean,
): string | undefined {
  const differences = mismatches(trained, rules);
  if (differences.length === 0) return undefined;
  if (allowsAnyRules) return 'plays weights that were trained for other rules';
  throw new InputError(
    `${trained.name} was trained for ${differences.join('; ')}. Play those rules, train it for these, or add the option anyRules=true.`,
  );
}

/** The options of every trained player. */
export const WEIGHTS_OPTIONS = {
  weights: { default: '', description: 'A file from prsi-sim train, in place of the shipped weights.' },
  anyRules: { default: false, description: 'Play that file also under rules that it was not trained for.' },
};

/** The bytes that a portable player was given. */
export function givenWeights(trainee: Trainee, weights: unknown, option: string): Uint8Array {
  if (weights instanceof Uint8Array && option === '') return weights;
  throw new InputError(
    `give ${trainee} its weights one way: as a Uint8Array, in createPlayer(${trainee}, { rules, rng, weights }).`,
  );
}
