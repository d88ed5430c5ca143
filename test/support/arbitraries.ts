import fc from 'fast-check';
import { resolveRules } from 'prsi-sim';
import { MAX_DEALT, RULE_SETTINGS } from '../../dist/src/engine/rules.js';
import { choicesOf } from '../../dist/src/input/settings.js';

const anyValue = (setting) => {
  const choices = choicesOf(setting);
  return choices ? fc.constantFrom(...choices) : fc.integer({ min: setting.min, max: setting.max });
};

/** Any complete, valid rule set. `maxTurns` stays at most 300, and is often small enough to end a game. */
export const anyRules = fc
  .record({
    ...Object.fromEntries(Object.entries(RULE_SETTINGS).map(([name, setting]) => [name, anyValue(setting)])),
    maxTurns: fc.oneof(fc.integer({ min: 1, max: 30 }), fc.constant(120), fc.constant(300)),
  })
  .map((rules) =>
    resolveRules({ ...rules, handSize: Math.min(rules.handSize, Math.floor(MAX_DEALT / rules.players)) }),
  );

const anyHandSizes = (players) =>
  fc
    .array(fc.integer({ min: 1, max: 8 }), { minLength: players, maxLength: players })
    .filter((sizes) => sizes.reduce((sum, size) => sum + size) <= MAX_DEALT);

/** A deal, and how often its players pass by choice: the keenest empty the talon and the pile. */
export const anyScenario = anyRules.chain((rules) =>
  fc.record({
    rules: fc.constant(rules),
    handSizes: fc.option(anyHandSizes(rules.players), { nil: undefined, freq: 2 }),
    seed: fc.nat().map(String),
    passChance: fc.constantFrom(0, 0.3, 0.6, 0.95),
  }),
);
