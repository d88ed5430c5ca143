// The rule sets of each mix. They name their presets, so that a new one cannot change what a released command learns.
import { createRng, type Rng } from '../../engine/rng.js';
import { CLASSIC_PRESETS, type Preset, type Rules, resolveRules } from '../../engine/rules.js';
import type { Mix } from '../../formats/constants.js';
import { randomFamilyRules, randomFurtherRules, randomRules } from './random-rules.js';

const RANDOM_RULE_SETS = 499;
const FURTHER_RULE_SETS = 2000;

/** The percentages of the mix `family` that go to a preset with so many players. Random rule sets get the rest. */
const FAMILY: [Preset, players: number, percent: number][] = [
  ['standard', 2, 24],
  ['pub', 2, 14],
  ['klein', 2, 2],
  ['krejca', 2, 3],
  ['faraon', 2, 8],
  ['maumau', 2, 7],
  ['standard', 3, 9],
  ['standard', 4, 2],
  ['pub', 3, 2],
  ['pub', 4, 2],
  ['faraon', 4, 1],
  ['maumau', 4, 1],
];
const FAMILY_RULE_SETS = 4000;

function familyRuleSets(rng: Rng): Rules[] {
  const presets = FAMILY.flatMap(([preset, players, percent]) =>
    Array((percent * FAMILY_RULE_SETS) / 100).fill(resolveRules({ players }, preset)),
  );
  return [
    ...presets,
    ...Array.from({ length: FAMILY_RULE_SETS - presets.length }, () => randomFamilyRules(rng)),
  ];
}

export function ruleSetsOf(rules: Rules | Mix, seed: string): Rules[] {
  if (rules === 'presets') return CLASSIC_PRESETS.map((preset) => resolveRules({}, preset));
  if (typeof rules !== 'string') return [rules];
  const rng = createRng(`${seed}\nrules`);
  if (rules === 'family') return familyRuleSets(rng);
  if (rules === 'further') return Array.from({ length: FURTHER_RULE_SETS }, () => randomFurtherRules(rng));
  return Array.from({ length: RANDOM_RULE_SETS }, () => randomRules(rng));
}
