import { listedIn, readAnswers } from './answers.js';
import { ALL_CARDS, type Card, cardOf, cardsOf, Rank, rankOf, Suit } from './cards.js';
import { type CardEffects, effectsIn, readEffects } from './effects.js';
import { type CardEntries, entryFor, mergeEntries, readCardKey } from './entries.js';
import { InputError, quote } from './input/errors.js';
import { findName, nameKey } from './input/names.js';
import { defaultsOf, readValues, type Settings, type Values, type ValuesOf } from './input/settings.js';
import { cardText } from './notation.js';
import { checkSupported, UNSUPPORTED } from './unsupported.js';

export const MAX_PLAYERS = 6;
export const MAX_HAND_SIZE = 8;
/** One card must be left to turn up. */
export const MAX_DEALT = 31;

/** Drives validation, help, sweeps and tuning. These are all the rules but the two tables. */
export const RULE_SETTINGS = {
  players: { default: 2, min: 2, max: MAX_PLAYERS, integer: true, description: 'Seats at the table.' },
  handSize: { default: 4, min: 1, max: MAX_HAND_SIZE, integer: true, description: 'Cards dealt to each.' },
  sevenPenalty: { default: 2, min: 1, max: 4, integer: true, description: 'Cards owed for each seven.' },
  sevenCounter: { default: true, description: 'A seven may answer a seven.' },
  aceCounter: { default: true, description: 'An ace may answer an ace.' },
  overOnOver: { default: true, description: 'An over may go on an over.' },
  voluntaryDraw: { default: true, description: 'A player who could play may draw or stand instead.' },
  playAfterDraw: {
    default: false,
    description: 'A card just drawn may go at once, unless it was drawn for a debt.',
  },
  firstCard: {
    default: 'active',
    choices: ['active', 'inert', 'plain'],
    description:
      'Whether the turned-up card has its effect. With plain, cards are turned until one has none.',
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
  drawUntilPlayable: { default: false, description: 'A draw with no debt goes on until a card fits.' },
  playAfterDebt: { default: false, description: 'A player who has drawn for a debt moves again.' },
  debts: {
    default: 'add',
    choices: ['add', 'double'],
    description: 'What a card with a draw does to a debt that it is played onto.',
  },
} as const satisfies Settings;

type Options = ValuesOf<typeof RULE_SETTINGS>;
export type OptionName = keyof Options;
export const OPTION_NAMES = Object.keys(RULE_SETTINGS) as OptionName[];

/** Each reads one of its entries. */
export const TABLES = { cards: readEffects, answers: readAnswers };
export type TableName = keyof typeof TABLES;
export const TABLE_NAMES = Object.keys(TABLES) as TableName[];

/** Like the tables, these may be missing from rules that a program wrote out. */
export const OPTIONAL = ['several', 'drawUntilPlayable', 'playAfterDebt', 'debts'] as const;
type Optional = (typeof OPTIONAL)[number];

/** `resolveRules` fills in every field. */
export type Rules = Omit<Options, Optional> &
  Partial<Pick<Options, Optional> & Readonly<Record<TableName, CardEntries>>>;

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

/** The table and the key in a name such as `cards.8`. */
export function entryNamedIn(typed: string): [table: TableName, key: string] | undefined {
  const [start, key] = typed.split(/\.(.*)/s);
  const table = key !== undefined && TABLE_NAMES.find((name) => name === nameKey(start));
  if (!table) return undefined;
  if ([...OPTION_NAMES, ...TABLE_NAMES, 'preset'].some((name) => nameKey(name) === nameKey(key)))
    throw new InputError(`${key} is no card. In a file, it goes above the line [${table}].`);
  return [table, readCardKey(key, `${table} has an entry for`)];
}

const isOption = (name: string): name is OptionName => Object.hasOwn(RULE_SETTINGS, name);

export function findRule(typed: string): keyof Rules {
  if (isOption(typed)) return typed;
  checkSupported(`there is no rule ${quote(typed.trim())}`, typed);
  return findName('rule', typed, [...OPTION_NAMES, ...TABLE_NAMES]);
}

/** A whole table becomes its entries, each under a name such as `cards.8`. */
function flattened([typed, raw]: readonly [string, unknown]): (readonly [string, unknown])[] {
  const table = isOption(typed) ? undefined : TABLE_NAMES.find((name) => name === nameKey(typed));
  if (!table) return [[typed, raw]];
  if (raw === undefined) return [];
  if (typeof raw === 'object' && raw !== null && !Array.isArray(raw))
    return Object.entries(raw).map(([key, entry]) => [`${table}.${key}`, entry]);
  const example = table === 'cards' ? 'cards.8=skip' : 'answers.7=7+OH';
  const deck = table === 'cards' && Number(raw) > 0 ? ` Besides, ${UNSUPPORTED.deck.answer}` : '';
  throw new InputError(
    `${table} is a table with an entry for a rank or a card, as in ${example}, not ${quote(raw)}.${deck}`,
  );
}

/** Checks each rule on its own. Names and values may be spelt as users type them. */
export function readRules(given: Iterable<readonly [string, unknown]>): Partial<Rules> {
  const options: [string, unknown][] = [];
  const tables: Partial<Record<TableName, CardEntries>> = {};
  for (const [typed, raw] of [...given].flatMap(flattened)) {
    const [table, key] = entryNamedIn(typed) ?? [];
    if (!table || !key) options.push([findRule(typed), raw]);
    else if (raw !== undefined) {
      if (tables[table]?.[key]) throw new InputError(`${table}.${key} is set twice.`);
      tables[table] = mergeEntries(tables[table], { [key]: TABLES[table](key, raw) });
    }
  }
  return { ...readValues('rule', RULE_SETTINGS, options), ...tables };
}

/** Changes that `readRules` gave, one after the other. A later one replaces single entries of a table. */
export function mergeRules(...layers: (Partial<Rules> | undefined)[]): Partial<Rules> {
  const tables = TABLE_NAMES.filter((name) => layers.some((layer) => layer?.[name])).map((name) => ({
    [name]: mergeEntries(...layers.map((layer) => layer?.[name])),
  }));
  return Object.assign({}, ...layers, ...tables);
}

const GREEN_KING = cardOf(Suit.Leaves, Rank.King);

/** Those that may bear on what a card does. */
export type CardRules = Omit<
  Rules,
  'players' | 'handSize' | 'maxTurns' | 'voluntaryDraw' | 'playAfterDraw' | 'recycle' | 'finish'
>;

/** Without an entry in `cards`, a card does what the options say. */
export function effectsOf(rules: CardRules, card: Card): CardEffects {
  const entry = entryFor(rules.cards, card);
  if (entry !== undefined) return effectsIn(entry);
  if (card === GREEN_KING && rules.greenKing !== 'off') return { draw: 4 };
  switch (rankOf(card)) {
    case Rank.Seven:
      return { draw: rules.sevenPenalty, counter: rules.sevenCounter, notLast: rules.noSevenLast };
    case Rank.Eight:
      return { reverse: rules.eightReverses, open: rules.eightReverses };
    case Rank.Ace:
      return { skip: true, counter: rules.aceCounter };
    default:
      return {};
  }
}

/** Such an answer would leave a debt and a stop together, or a debt for nobody. */
function checkAnswers(rules: Rules): void {
  for (const top of cardsOf(ALL_CARDS)) {
    const entry = entryFor(rules.answers, top);
    for (const card of cardsOf(entry ? listedIn(entry, top) : 0)) {
      const { skip, again } = effectsOf(rules, card);
      if (!skip && !again) continue;
      const key = rules.answers?.[cardText(top)] ? cardText(top) : cardText(top)[0];
      throw new InputError(
        `answers.${key} lists ${cardText(card)}, which has ${skip ? 'skip' : 'again'}, and such a card cannot answer a debt. Leave it out, or give it other effects in cards.`,
      );
    }
  }
}

const DEFAULTS = { ...defaultsOf(RULE_SETTINGS), cards: {}, answers: {} } as Rules;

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
  if (Object.keys(rules.answers ?? {}).length > 0) checkAnswers(rules);
  // V8 gives each object made by spreading a hidden class of its own, which would slow down a sweep's games.
  return Object.freeze(Object.fromEntries(Object.entries(rules))) as Rules;
}

const flatTables = (rules: Partial<Rules>): Values =>
  Object.fromEntries(
    TABLE_NAMES.flatMap((name) =>
      Object.entries(rules[name] ?? {}).map(([key, entry]) => [`${name}.${key}`, entry]),
    ),
  );

/** With each entry of a table as a rule of its own, such as `cards.8`. */
export function flatRules(rules: Partial<Rules>): Values {
  const { cards, answers, ...options } = rules;
  return { ...options, ...flatTables({ cards, answers }) };
}

export const assignmentsOf = (rules: Partial<Rules>): string[] =>
  Object.entries(flatRules(rules)).map((pair) => pair.join('='));

/** The one place where rule sets are compared. It gives names as `flatRules` has them. */
export function differingRules(a: Rules, b: Rules): string[] {
  const options = OPTION_NAMES.filter((name) => (a[name] ?? DEFAULTS[name]) !== (b[name] ?? DEFAULTS[name]));
  const [first, second] = [a, b].map(flatTables);
  return [...options, ...Object.keys({ ...first, ...second }).filter((key) => first[key] !== second[key])];
}

/** Whether they go beyond Prší's own options. */
export const isWider = (rules: Rules): boolean =>
  OPTIONAL.some((name) => (rules[name] ?? DEFAULTS[name]) !== DEFAULTS[name]) ||
  Object.keys(flatTables(rules)).length > 0;
