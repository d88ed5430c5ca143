import { createRng, type Rng } from '../engine/rng.js';
import {
  CLASSIC_PRESETS,
  MAX_DEALT,
  type OptionName,
  RULE_SETTINGS,
  type Rules,
  resolveRules,
} from '../engine/rules.js';
import type { Mix } from '../formats/constants.js';
import { choicesOf } from '../input/settings.js';

// The mixes name their presets and rules, so that a new one cannot change what a released command learns.
const MIXED_SWITCHES: OptionName[] = [
  'sevenCounter',
  'aceCounter',
  'overOnOver',
  'voluntaryDraw',
  'playAfterDraw',
  'firstCard',
  'recycle',
  'redSevenReturns',
  'greenKing',
  'eightReverses',
  'noSevenLast',
  'finish',
];
const RANDOM_RULE_SETS = 499;

/** Any rule set can come up, but small tables and the usual value of each rule come up most. */
export function randomRules(rng: Rng): Rules {
  const pick = <T>(values: readonly T[]): T => values[rng.below(values.length)];
  const switches = MIXED_SWITCHES.map((name) => {
    const setting = RULE_SETTINGS[name];
    return [name, rng.below(3) === 0 ? setting.default : pick(choicesOf(setting) ?? [])];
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

export function ruleSetsOf(rules: Rules | Mix, seed: string): Rules[] {
  if (rules === 'presets') return CLASSIC_PRESETS.map((preset) => resolveRules({}, preset));
  if (rules !== 'random') return [rules];
  const rng = createRng(`${seed}\nrules`);
  return Array.from({ length: RANDOM_RULE_SETS }, () => randomRules(rng));
}
