// Finds the network for a rule set. Each file is read once a thread, however many seats play it.
import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { InputError, type Rules } from 'prsi-sim';
import { Network } from '../../src/network/network.js';
import { mismatches, type Provenance, readWeights } from '../../src/network/weights.js';

interface Loaded extends Provenance {
  network: Network;
  stamp: string;
}

const shelf = new Map<string, Loaded>();

/** A file may be trained again while a program runs. */
function stampOf(path: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(path);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return 'unreadable';
  }
}

function load(path: string): Loaded {
  const stamp = stampOf(path);
  const kept = shelf.get(path);
  if (kept?.stamp === stamp) return kept;
  const { values, command, rules } = readWeights(path);
  const loaded = { network: new Network(), stamp, command, rules };
  loaded.network.weights.set(values);
  shelf.set(path, loaded);
  return loaded;
}

const shippedPath = (name: string): string => fileURLToPath(new URL(`./${name}.weights`, import.meta.url));

/** A game under a preset is hardly changed by a cap this high. */
const AMPLE_TURNS = 300;

/** The shipped file that plays these rules. */
export function shippedWeights(rules: Rules): string {
  const presets = shippedPath('presets');
  const alike: Rules = {
    ...rules,
    finish: 'first',
    maxTurns: rules.maxTurns < AMPLE_TURNS ? rules.maxTurns : 1000,
  };
  return mismatches(load(presets), alike).length === 0 ? presets : shippedPath('general');
}

export function networkFor(rules: Rules, path: string, allowsAnyRules: boolean): Network {
  if (path === '') return load(shippedWeights(rules)).network;
  const loaded = load(path);
  const differences = allowsAnyRules ? [] : mismatches(loaded, rules);
  if (differences.length > 0) {
    throw new InputError(
      `the weights file ${path} was trained for ${differences.join('; ')}. Play those rules, train it for these, or add the option anyRules=true.`,
    );
  }
  return loaded.network;
}
