import { differingRules, flatRules, isWider, type Rules } from '../engine/rules.js';
import { decodeWeights, type WeightsHeading } from '../formats/weights.js';
import { InputError } from '../input/errors.js';
import { Network } from './network.js';
import { WEIGHTS } from './shape.js';

/** A weights file, ready to play. */
export interface Trained extends WeightsHeading {
  network: Network;
  /** What messages call it. */
  name: string;
}

const opened = new WeakMap<Uint8Array, Trained>();

/** The same bytes are decoded once, however many seats play them. */
export function openWeights(bytes: Uint8Array, name = 'the weights file'): Trained {
  let trained = opened.get(bytes);
  if (!trained) {
    const { values, ...heading } = decodeWeights(name, bytes, WEIGHTS);
    trained = { ...heading, name, network: new Network() };
    trained.network.weights.set(values);
    opened.set(bytes, trained);
  }
  return trained;
}

/** How `rules` differ from the nearest that the weights were trained for. Empty if they fit. */
export function mismatches({ rules: trained }: WeightsHeading, rules: Rules): string[] {
  if (trained === 'any') return [];
  return trained
    .map((own) =>
      differingRules(own, rules).map(
        (name) => `${name}=${flatRules(own)[name]}, not ${flatRules(rules)[name]}`,
      ),
    )
    .reduce((nearest, next) => (next.length < nearest.length ? next : nearest));
}

/** The network's features know only Prší's own options, so no weights help. */
export const CANNOT_PLAY_WIDER =
  'champion was not trained for card effects or for several cards at once (the rules cards and several, as in faraon and maumau). mcts plays any rules.';

export function networkFor(bytes: Uint8Array, rules: Rules, allowsAnyRules: boolean): Network {
  if (isWider(rules)) throw new InputError(CANNOT_PLAY_WIDER);
  const trained = openWeights(bytes);
  const differences = allowsAnyRules ? [] : mismatches(trained, rules);
  if (differences.length > 0) {
    throw new InputError(
      `${trained.name} was trained for ${differences.join('; ')}. Play those rules, train it for these, or add the option anyRules=true.`,
    );
  }
  return trained.network;
}
