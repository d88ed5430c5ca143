// The rule sets under which `check` tries a strategy. They are the same for every check.

import { choicesOf, isNumberSetting, type Setting, type Value } from '../../engine/input/settings.js';
import { Stream } from '../../engine/rng.js';
import { CLASSIC_PRESETS, MAX_DEALT, RULE_SETTINGS, type Rules, resolveRules } from '../../engine/rules.js';

const MIXED_RULE_SETS = 15;

function valuesOf(setting: Setting): readonly Value[] {
  if (!isNumberSetting(setting)) return choicesOf(setting) ?? [];
  const { min = 0, max = 0 } = setting;
  return max > 10 ? [30, 300] : Array.from({ length: max - min + 1 }, (_, at) => min + at);
}

/** Prší's own presets, then mixtures in which every value of its options occurs. */
export function classicRuleSets(): Rules[] {
  const rng = Stream.from('check');
  const { several: _, ...options } = RULE_SETTINGS;
  const columns = Object.entries(options).map(([name, setting]) => {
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
  return [...CLASSIC_PRESETS.map((preset) => resolveRules({}, preset)), ...mixtures];
}

/** Between them they have every card effect, and both kinds of run. */
export const widerRuleSets = (): Rules[] => [
  resolveRules({}, 'faraon'),
  resolveRules({}, 'maumau'),
  resolveRules({
    players: 4,
    finish: 'places',
    voluntaryDraw: false,
    several: 'on',
    cards: { 7: 'plain', 9: 'reverse', T: 'draw1+counter', TB: 'draw5', O: 'notLast', K: 'again' },
  }),
];
