import fc from 'fast-check';
import { resolveRules } from 'prsi-sim';
import { choicesOf } from '../../dist/src/engine/input/settings.js';
import { MAX_DEALT, RULE_SETTINGS } from '../../dist/src/engine/rules.js';
import { DECK } from './reference-game.js';

const anyValue = (setting) => {
  const choices = choicesOf(setting);
  return choices ? fc.constantFrom(...choices) : fc.integer({ min: setting.min, max: setting.max });
};

const anyEffects = (key) => {
  if (key[0] === 'O') return fc.constantFrom('plain', 'notLast', 'single', 'notLast+single');
  const main = fc.constantFrom(
    '',
    'cancel',
    'again',
    'skip',
    'skip+counter',
    'draw1',
    'draw2+counter',
    'draw5',
    'draw8+counter',
  );
  const other = fc.subarray(['reverse', 'joker', 'open', 'notLast', 'single'], { maxLength: 2 });
  return fc.tuple(main, other).map((words) => words.flat().filter(Boolean).join('+') || 'plain');
};

const anyKey = fc.oneof(
  fc.constantFrom(...'789TUOKA'),
  fc.constantFrom(...DECK),
  fc.constantFrom('7H', '7L', 'KL'),
);
const anyCards = fc
  .array(
    anyKey.chain((key) => fc.tuple(fc.constant(key), anyEffects(key))),
    { maxLength: 8 },
  )
  .map(Object.fromEntries);

/** Any complete, valid rule set. `maxTurns` stays at most 300, and is often small enough to end a game. */
export const anyRules = fc
  .record({
    ...Object.fromEntries(Object.entries(RULE_SETTINGS).map(([name, setting]) => [name, anyValue(setting)])),
    several: fc.constantFrom('off', 'off', 'on', 'burn'),
    cards: fc.oneof(fc.constant({}), anyCards, anyCards),
    maxTurns: fc.oneof(fc.integer({ min: 1, max: 30 }), fc.constant(120), fc.constant(300)),
  })
  .map((rules) =>
    resolveRules({ ...rules, handSize: Math.min(rules.handSize, Math.floor(MAX_DEALT / rules.players)) }),
  );

/** Without `several` and `cards`, as `champion` needs them. */
export const classic = (rules) => resolveRules({ ...rules, several: 'off', cards: {} });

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
