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
  const main = fc.constantFrom(
    '',
    'cancel',
    'again',
    'skip',
    'skip+counter',
    'draw1',
    'draw2+counter',
    'draw5',
    'draw2+counter+revive',
    'draw8+counter',
  );
  const sides = ['reverse', 'notLast', 'single', ...(key[0] === 'O' ? [] : ['joker', 'open'])];
  const other = fc.subarray(sides, { maxLength: 2 });
  return fc.tuple(main, other).map((words) => words.flat().filter(Boolean).join('+') || 'plain');
};

const anyKey = fc.oneof(
  fc.constantFrom(...'789TUOKA'),
  fc.constantFrom(...DECK),
  fc.constantFrom('7H', '7L', 'KL', 'O', 'OH'),
);
const anyCards = fc
  .array(
    anyKey.chain((key) => fc.tuple(fc.constant(key), anyEffects(key))),
    { maxLength: 8 },
  )
  .map(Object.fromEntries);

const anyAnswer = fc.oneof(anyKey, fc.constantFrom(...[...'789TUOK'].map((rank) => `${rank}:same`)));
const anyAnswers = fc
  .array(fc.tuple(fc.oneof(anyKey, fc.constant('7')), fc.array(anyAnswer, { maxLength: 4 })), {
    maxLength: 4,
  })
  .map((entries) => entries.map(([key, words]) => [key, words.join('+') || 'none']));

/** Leaves out the entries of `answers` that are refused. */
function resolved({ answers, ...given }) {
  const rules = { ...given, handSize: Math.min(given.handSize, Math.floor(MAX_DEALT / given.players)) };
  const isAccepted = (entry) => {
    try {
      return resolveRules({ ...rules, answers: Object.fromEntries([entry]) });
    } catch {
      return false;
    }
  };
  return resolveRules({ ...rules, answers: Object.fromEntries(answers.filter(isAccepted)) });
}

const seldom = (usual, rare) => fc.constantFrom(usual, usual, usual, rare);

/** Any complete, valid rule set. `maxTurns` stays at most 300, and is often small enough to end a game. */
export const anyRules = fc
  .record({
    ...Object.fromEntries(Object.entries(RULE_SETTINGS).map(([name, setting]) => [name, anyValue(setting)])),
    several: fc.constantFrom('off', 'off', 'on', 'burn'),
    drawUntilPlayable: seldom(false, true),
    playAfterDebt: seldom(false, true),
    debts: seldom('add', 'double'),
    cards: fc.oneof(fc.constant({}), anyCards, anyCards),
    answers: fc.oneof(fc.constant([]), anyAnswers),
    maxTurns: fc.oneof(fc.integer({ min: 1, max: 30 }), fc.constant(120), fc.constant(300)),
  })
  .map(resolved);

export const WITHOUT_FURTHER_OPTIONS = { drawUntilPlayable: false, playAfterDebt: false, debts: 'add' };

/** With Prší's own options alone, as `champion` needs them. */
export const classic = (rules) =>
  resolveRules({ ...rules, ...WITHOUT_FURTHER_OPTIONS, several: 'off', cards: {}, answers: {} });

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
