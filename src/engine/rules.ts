import { asksForWild, type CardEntries, mergeEntries, ONLY_OVERS_ARE_WILD, readEntries } from './effects.js';
import { InputError, quote } from './input/errors.js';
import { findName, nameKey } from './input/names.js';
import { defaultsOf, readValues, type Settings, type Values, type ValuesOf } from './input/settings.js';

export const MAX_PLAYERS = 6;
export const MAX_HAND_SIZE = 8;
/** One card must be left to turn up. */
export const MAX_DEALT = 31;

/** Drives validation, help, sweeps and tuning. These are all the rules but the table `cards`. */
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
  several: {
    default: 'off',
    choices: ['off', 'on', 'burn'],
    description: 'Cards of one rank may be played together. With burn, all four give another move.',
  },
} as const satisfies Settings;

type Options = ValuesOf<typeof RULE_SETTINGS>;
export type OptionName = keyof Options;
export const OPTION_NAMES = Object.keys(RULE_SETTINGS) as OptionName[];

/** `resolveRules` fills in every field. `several` and `cards` may be missing from rules that a program wrote out. */
export type Rules = Omit<Options, 'several'> &
  Partial<Pick<Options, 'several'>> & { readonly cards?: CardEntries };

export const PRESETS = {
  standard: { description: 'The default.', rules: {} },
  klein: { description: "Radek Klein's Pascal game.", rules: { aceCounter: false } },
  krejca: { description: "Tomáš Krejča's Java game.", rules: { handSize: 5, recycle: 'flip' } },
  pub: { description: 'The common table game.', rules: { recycle: 'flip', redSevenReturns: true } },
  faraon: {
    description: 'Slovak Faraón.',
    rules: {
      handSize: 5,
      sevenPenalty: 3,
      redSevenReturns: true,
      several: 'burn',
      cards: { UL: 'joker+open+cancel', A: 'skip+counter+single' },
    },
  },
  maumau: {
    description: 'German Mau-Mau, with the over for the jack.',
    rules: { handSize: 5, overOnOver: false, playAfterDraw: true, cards: { 8: 'skip', A: 'plain' } },
  },
} as const satisfies Record<string, { description: string; rules: Partial<Rules> }>;

export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];
/** Those of Prší itself. Training, `check` and the ladder go through these, whatever presets are added. */
export const CLASSIC_PRESETS: Preset[] = ['standard', 'klein', 'krejca', 'pub'];

export const findPreset = (typed: string): Preset => findName('preset', String(typed), PRESET_NAMES);

/** What follows `cards.` in a rule's name. */
export function cardNamedIn(typed: string): string | undefined {
  const [table, card] = typed.split(/\.(.*)/s);
  return nameKey(table) === 'cards' ? card : undefined;
}

function entriesOf(table: unknown): [string, unknown][] {
  if (typeof table === 'object' && table !== null && !Array.isArray(table)) return Object.entries(table);
  throw new InputError(
    `cards is a table with an entry for a rank or a card, as in cards.8=skip, not ${quote(table)}.`,
  );
}

/** Checks each rule on its own. Names and values may be spelt as users type them. */
export function readRules(given: Iterable<readonly [string, unknown]>): Partial<Rules> {
  const options: [string, unknown][] = [];
  const entries: [string, unknown][] = [];
  for (const [typed, raw] of given) {
    const card = cardNamedIn(typed);
    if (card !== undefined) entries.push([card, raw]);
    else if (findRule(typed) !== 'cards') options.push([typed, raw]);
    else if (raw !== undefined) entries.push(...entriesOf(raw));
  }
  const misplaced = entries.find(([key]) =>
    [...OPTION_NAMES, 'preset'].some((name) => nameKey(name) === nameKey(key)),
  );
  if (misplaced)
    throw new InputError(`${misplaced[0]} is no card. In a file, it goes above the line [cards].`);
  return {
    ...readValues('rule', RULE_SETTINGS, options),
    ...(entries.length > 0 && { cards: readEntries(entries) }),
  };
}

export function findRule(typed: string): keyof Rules {
  if (asksForWild(typed))
    throw new InputError(`there is no rule ${quote(typed.trim())}: ${ONLY_OVERS_ARE_WILD}`);
  return findName('rule', typed, [...OPTION_NAMES, 'cards']);
}

/** Changes that `readRules` gave, one after the other. A later one replaces single entries of `cards`. */
export function mergeRules(...layers: (Partial<Rules> | undefined)[]): Partial<Rules> {
  const tables = layers.flatMap((layer) => (layer?.cards ? [layer.cards] : []));
  return Object.assign({}, ...layers, tables.length > 0 && { cards: mergeEntries(...tables) });
}

const DEFAULTS = { ...defaultsOf(RULE_SETTINGS), cards: {} } as Rules;

/** A complete, valid rule set: the preset with the changes applied. */
export function resolveRules(changes: Partial<Rules> = {}, preset: Preset = 'standard'): Rules {
  const rules = mergeRules(
    DEFAULTS,
    PRESETS[findPreset(preset)].rules,
    readRules(Object.entries(changes)),
  ) as Rules;
  const { players, handSize } = rules;
  if (players * handSize > MAX_DEALT) {
    throw new InputError(
      `players × handSize is at most ${MAX_DEALT}: with ${players} players handSize must be from 1 to ${Math.floor(MAX_DEALT / players)}, not ${handSize}.`,
    );
  }
  // V8 gives each object made by spreading a hidden class of its own, which would slow down a sweep's games.
  return Object.freeze(Object.fromEntries(Object.entries(rules))) as Rules;
}

/** With each entry of the table as a rule of its own, such as `cards.8`. */
export const flatRules = ({ cards = {}, ...options }: Partial<Rules>): Values => ({
  ...options,
  ...Object.fromEntries(Object.entries(cards).map(([key, effects]) => [`cards.${key}`, effects])),
});

export const assignmentsOf = (rules: Partial<Rules>): string[] =>
  Object.entries(flatRules(rules)).map((pair) => pair.join('='));

/** The one place where rule sets are compared. It gives names as `flatRules` has them. */
export function differingRules(a: Rules, b: Rules): string[] {
  const options = OPTION_NAMES.filter((name) => (a[name] ?? DEFAULTS[name]) !== (b[name] ?? DEFAULTS[name]));
  const keys = Object.keys({ ...a.cards, ...b.cards }).filter((key) => a.cards?.[key] !== b.cards?.[key]);
  return [...options, ...keys.map((key) => `cards.${key}`)];
}

/** Whether they go beyond Prší's own options, with `several` or `cards`. */
export const isWider = ({ several = 'off', cards = {} }: Rules): boolean =>
  several !== 'off' || Object.keys(cards).length > 0;

/** A rule set as the `chosen` preset, or else the nearest, and each `key=value` that differs from it. */
export function nearestPreset(rules: Rules, chosen?: Preset): { preset: Preset; changes: string[] } {
  const values = flatRules({ ...DEFAULTS, ...rules });
  const candidates = PRESET_NAMES.flatMap((preset) => {
    const changed = differingRules(rules, resolveRules({}, preset));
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
