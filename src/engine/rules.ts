import { InputError } from '../input/errors.js';
import { findName } from '../input/names.js';
import { defaultsOf, readValues, type Settings, type ValuesOf } from '../input/settings.js';

export const MAX_PLAYERS = 6;
export const MAX_HAND_SIZE = 8;
/** One card must be left to turn up. */
export const MAX_DEALT = 31;

/** Drives validation, help, sweeps and tuning. */
export const RULE_SETTINGS = {
  players: { default: 2, min: 2, max: MAX_PLAYERS, integer: true, description: 'Seats at the table.' },
  handSize: { default: 4, min: 1, max: MAX_HAND_SIZE, integer: true, description: 'Cards dealt to each.' },
  sevenPenalty: { default: 2, min: 1, max: 4, integer: true, description: 'Cards owed for each seven.' },
  sevenCounter: { default: true, description: 'A seven may answer a seven.' },
  aceCounter: { default: true, description: 'An ace may answer an ace.' },
  overOnOver: { default: true, description: 'An over may go on an over.' },
  voluntaryDraw: { default: true, description: 'A player who could play may draw or stand instead.' },
  playAfterDraw: { default: false, description: 'A playable card from a one-card draw may go at once.' },
  firstCard: {
    default: 'active',
    choices: ['active', 'inert'],
    description: 'Whether the turned-up card has its effect.',
  },
  recycle: {
    default: 'shuffle',
    choices: ['shuffle', 'flip'],
    description: 'How the pile becomes the talon. A flip keeps its order.',
  },
  redSevenReturns: { default: false, description: '7H brings back a player who has just gone out.' },
  greenKing: {
    default: 'off',
    choices: ['off', 'draw', 'stack'],
    description: 'KL costs the next player 4 cards. With stack, KL and 7L answer each other.',
  },
  eightReverses: { default: false, description: 'An eight reverses play, and any card goes on it.' },
  noSevenLast: { default: false, description: 'Nobody may go out on a seven.' },
  finish: {
    default: 'first',
    choices: ['first', 'places'],
    description: 'Stop at the first player out, or play for every place.',
  },
  maxTurns: {
    default: 1000,
    min: 1,
    max: 100_000,
    integer: true,
    description: 'A game that nobody has won by then is unfinished.',
  },
} as const satisfies Settings;

export type Rules = ValuesOf<typeof RULE_SETTINGS>;

export const PRESETS = {
  standard: { description: 'The default.', rules: {} },
  klein: { description: "Radek Klein's Pascal game.", rules: { aceCounter: false } },
  krejca: { description: "Tomáš Krejča's Java game.", rules: { handSize: 5, recycle: 'flip' } },
  pub: { description: 'The common table game.', rules: { recycle: 'flip', redSevenReturns: true } },
} as const satisfies Record<string, { description: string; rules: Partial<Rules> }>;

export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];

export const findPreset = (typed: string): Preset => findName('preset', String(typed), PRESET_NAMES);

/** Checks each rule on its own. Names and values may be spelt as users type them. */
export function readRules(entries: Iterable<readonly [string, unknown]>): Partial<Rules> {
  return readValues('rule', RULE_SETTINGS, entries);
}

/** A complete, valid rule set: the preset with the changes applied. */
export function resolveRules(changes: Partial<Rules> = {}, preset: Preset = 'standard'): Rules {
  const rules = {
    ...defaultsOf(RULE_SETTINGS),
    ...PRESETS[findPreset(preset)].rules,
    ...readRules(Object.entries(changes)),
  } as Rules;
  const { players, handSize } = rules;
  if (players * handSize > MAX_DEALT) {
    throw new InputError(
      `players × handSize is at most ${MAX_DEALT}: with ${players} players handSize must be from 1 to ${Math.floor(MAX_DEALT / players)}, not ${handSize}.`,
    );
  }
  // V8 gives each object made by spreading a hidden class of its own, which would slow down a sweep's games.
  return Object.freeze(Object.fromEntries(Object.entries(rules))) as Rules;
}

/** The one place where rule sets are compared. */
export const differingRules = (a: Rules, b: Rules): (keyof Rules)[] =>
  (Object.keys(RULE_SETTINGS) as (keyof Rules)[]).filter((name) => a[name] !== b[name]);

/** A rule set as the `chosen` preset, or else the nearest, and each `key=value` that differs from it. */
export function nearestPreset(rules: Rules, chosen?: Preset): { preset: Preset; changes: string[] } {
  const candidates = (chosen ? [chosen] : PRESET_NAMES).map((preset) => {
    const changed = differingRules(rules, resolveRules({}, preset));
    return { preset, changes: changed.map((name) => `${name}=${rules[name]}`) };
  });
  return candidates.reduce((best, next) => (next.changes.length < best.changes.length ? next : best));
}

/** For example `krejca, players=3`. */
export function describeRules(rules: Rules, chosen?: Preset): string {
  const { preset, changes } = nearestPreset(rules, chosen);
  return [preset, ...changes].join(', ');
}

/** The chosen preset, where it must be stored because the rules alone would suggest another. */
export const presetToStore = (rules: Rules, chosen: Preset | undefined): { preset?: Preset } =>
  chosen && chosen !== nearestPreset(rules).preset ? { preset: chosen } : {};
