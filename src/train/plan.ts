import { createRng, type Rng } from '../engine/rng.js';
import { MAX_DEALT, PRESET_NAMES, RULE_SETTINGS, type Rules, resolveRules } from '../engine/rules.js';
import { choicesOf, type Setting } from '../input/settings.js';
import type { Entrant } from '../sim/batch.js';
import type { Mix, Opponent } from '../sim/recipe.js';

/** The games between two changes of the weights. */
export const STEP_GAMES = 128;

/** What every thread needs to know of a run. */
export interface Plan {
  seed: string;
  rules: Rules | Mix;
  /** Each gets an equal share of the games. */
  opponents: Opponent[];
  /** The fixed opponents of the learning curve. */
  yardsticks: Entrant[];
  moveTimeout: number;
}

const RANDOM_RULE_SETS = 499;

/** Any rule set can come up, but small tables and the usual value of each rule come up most. */
export function randomRules(rng: Rng): Rules {
  const pick = <T>(values: readonly T[]): T => values[rng.below(values.length)];
  const switches = Object.entries<Setting>(RULE_SETTINGS).flatMap(([name, setting]) => {
    const choices = choicesOf(setting);
    return choices ? [[name, rng.below(3) === 0 ? setting.default : pick(choices)]] : [];
  });
  const players = pick([2, 2, 2, 3, 3, 3, 4, 4, 5, 6]);
  return resolveRules({
    ...Object.fromEntries(switches),
    players,
    handSize: Math.min(pick([1, 2, 3, 4, 4, 4, 5, 5, 6, 7, 8]), Math.floor(MAX_DEALT / players)),
    sevenPenalty: pick([1, 2, 2, 2, 3, 4]),
    maxTurns: rng.below(6) === 0 ? 1 + rng.below(pick([10, 20, 40]) * players) : 1000,
  });
}

export function ruleSetsOf({ rules, seed }: Pick<Plan, 'rules' | 'seed'>): Rules[] {
  if (rules === 'presets') return PRESET_NAMES.map((preset) => resolveRules({}, preset));
  if (rules !== 'random') return [rules];
  const rng = createRng(`${seed}\nrules`);
  return Array.from({ length: RANDOM_RULE_SETS }, () => randomRules(rng));
}
