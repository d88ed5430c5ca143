// The rule sets under which `check` tries a strategy.

import { choicesOf, isNumberSetting, type Setting, type Value } from '../../engine/input/settings.js';
import { Stream } from '../../engine/rng.js';
import { MAX_DEALT, OPTIONAL, PRESETS, RULE_SETTINGS, type Rules, resolveRules } from '../../engine/rules.js';
import { randomFamilyRules, randomFurtherRules } from '../../learn/train/random-rules.js';

const MIXED_RULE_SETS = 15;
const WIDER_RULE_SETS = 4;

function valuesOf(setting: Setting): readonly Value[] {
  if (!isNumberSetting(setting)) return choicesOf(setting) ?? [];
  const { min = 0, max = 0 } = setting;
  return max > 10 ? [30, 300] : Array.from({ length: max - min + 1 }, (_, at) => min + at);
}

/** Every preset, mixtures in which every value of Prší's own options occurs, and some with card effects, runs and the further rules. */
export function checkedRuleSets(): Rules[] {
  const rng = Stream.from('check');
  const options = Object.entries(RULE_SETTINGS).filter(([name]) => !OPTIONAL.some((wider) => wider === name));
  const columns = options.map(([name, setting]) => {
    const values = valuesOf(setting);
    return { name, left: Array.from({ length: MIXED_RULE_SETS }, (_, at) => values[at % values.length]) };
  });
  const mixtures = Array.from({ length: MIXED_RULE_SETS }, () => {
    const rules = Object.fromEntries(
      columns.map(({ name, left }) => [name, left.splice(rng.below(left.length), 1)[0]]),
    ) as unknown as Rules;
    return resolveRules({
      ...rules,
      handSize: Math.min(rules.handSize, Math.floor(MAX_DEALT / rules.players)),
    });
  });
  const wider = [randomFamilyRules, randomFurtherRules].flatMap((random) =>
    Array.from({ length: WIDER_RULE_SETS }, () => random(rng)),
  );
  return [...Object.values(PRESETS).map(({ rules }) => resolveRules(rules)), ...mixtures, ...wider];
}
