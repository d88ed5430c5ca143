// A rule set is named by a preset and its changes.
import { differingRules, flatRules, PRESET_NAMES, type Preset, type Rules, resolveRules } from './rules.js';

const BY_PRESET = new Map(PRESET_NAMES.map((preset) => [preset, resolveRules({}, preset)]));

/** A rule set as the `chosen` preset, or else the nearest, and each `key=value` that differs from it. */
export function nearestPreset(rules: Rules, chosen?: Preset): { preset: Preset; changes: string[] } {
  const values = flatRules({ ...BY_PRESET.get('standard'), ...rules });
  const candidates = [...BY_PRESET].flatMap(([preset, own]) => {
    const changed = differingRules(rules, own);
    // No change takes a preset's entry out of the table.
    if (changed.some((name) => !(name in values))) return [];
    return { preset, changes: changed.map((name) => `${name}=${values[name]}`) };
  });
  return (
    candidates.find(({ preset }) => preset === chosen) ??
    candidates.reduce((best, next) => (next.changes.length < best.changes.length ? next : best))
  );
}

/** For example `krejca, players=3`. */
export function describeRules(rules: Rules, chosen?: Preset): string {
  const { preset, changes } = nearestPreset(rules, chosen);
  return [preset, ...changes].join(', ');
}

/** The chosen preset, where it must be stored because the rules alone would suggest another. */
export const presetToStore = (rules: Rules, chosen: Preset | undefined): { preset?: Preset } =>
  chosen && chosen !== nearestPreset(rules).preset ? { preset: chosen } : {};
