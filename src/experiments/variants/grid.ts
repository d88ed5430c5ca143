// The variants that `--vary` describes.

import { InputError, quote } from '../../engine/input/errors.js';
import { findName, nameKey } from '../../engine/input/names.js';
import {
  choicesOf,
  isNumberSetting,
  readNumber,
  readValue,
  type Setting,
  type Value,
  type Values,
} from '../../engine/input/settings.js';
import {
  assignmentsOf,
  entryNamedIn,
  findRule,
  isWider,
  mergeRules,
  PRESET_NAMES,
  type Preset,
  RULE_SETTINGS,
  type Rules,
  readRules,
  TABLES,
} from '../../engine/rules.js';
import { gameKey, namedOptions, voidedOptions } from '../../engine/voided.js';
import type { GridResult } from '../../formats/results.js';
import { withOptions } from '../../host/plugins/entrants.js';
import type { Run } from '../../run/run.js';
import { type Entrant, storedEntrant } from '../../sim/batch.js';
import { isPlayerOption, LETTERS } from '../../sim/flags.js';
import { refusalIn } from '../../sim/refusal.js';
import { fillSeats, type RuleOptions, rulesFor } from '../setup.js';

const MAX_VARIANTS = 10_000;

/** By rule, `cards.K`, `preset`, or a player's option as in `b.iterations`: a list, or text such as `3..6`, `0..1:0.25` or `true,false`. Empty text is every value. */
export type Vary = Readonly<Record<string, string | readonly Value[]>>;
export type Axes = Record<string, Value[]>;

export interface Variant {
  values: Values;
  rules: Rules;
  /** If that is what varies. */
  preset?: Preset;
  lineup: Entrant[];
}

const EXAMPLES = { number: '1,2,3', cards: 'plain,draw3,again', answers: 'none,7,7+OH' };

/** A lineup at one table size. Each variant is measured under every condition, and judged by its worst. */
export interface Condition {
  lineup: Entrant[];
  /** If table sizes were given. */
  size?: number;
  base: RuleOptions;
}

const tooMany = (): InputError =>
  new InputError(`the grid has more than the limit of ${MAX_VARIANTS} variants.`);

function expandRange(label: string, text: string): unknown[] {
  const range = /^(.+?)\.\.([^:]+)(?::(.+))?$/.exec(text);
  if (!range) return [text];
  const [from, to, step] = [range[1], range[2], range[3] ?? 1].map((part) =>
    readNumber(`the range of ${label}`, {}, part),
  );
  if (!(from <= to && step > 0))
    throw new InputError(`the range ${quote(text)} of ${label} must run upwards.`);
  const steps = Math.floor((to - from) / step + 1e-9);
  if (steps >= MAX_VARIANTS) throw tooMany();
  return Array.from({ length: steps + 1 }, (_, at) => Number((from + at * step).toPrecision(12)));
}

export function readAxis(
  label: string,
  setting: Setting,
  given: Vary[string],
  read = (raw: unknown): Value => readValue(label, setting, raw),
): Value[] {
  if (typeof given === 'string' && given.trim() === '') {
    const isCountable =
      isNumberSetting(setting) && setting.integer && setting.min !== undefined && setting.max !== undefined;
    const all = isCountable ? `${setting.min}..${setting.max}` : choicesOf(setting);
    if (!all)
      throw new InputError(
        `say which values of ${label} to try, as in ${label}=${EXAMPLES[entryNamedIn(label)?.[0] ?? 'number']}.`,
      );
    return readAxis(label, setting, all);
  }
  const typed = Array.isArray(given)
    ? given
    : String(given)
        .split(',')
        .map((part) => part.trim());
  const values = new Set<Value>();
  for (const part of typed) {
    const mayBeRange = isNumberSetting(setting) && typeof part === 'string';
    for (const raw of mayBeRange ? expandRange(label, part) : [part]) {
      const value = read(raw);
      if (values.has(value)) throw new InputError(`${label} has the value ${value} twice.`);
      if (values.add(value).size > MAX_VARIANTS) throw tooMany();
    }
  }
  if (values.size === 0) throw new InputError(`${label} has no values to try.`);
  return [...values];
}

function findSetting(typed: string, entrants: Entrant[]): [key: string, setting: Setting] {
  if (nameKey(typed) === 'preset') return ['preset', { default: 'standard', choices: PRESET_NAMES }];
  const entry = entryNamedIn(typed);
  if (entry) return [entry.join('.'), { default: '' }];
  const [, letter, option] = /^([a-f])\s*\.(.*)$/i.exec(typed.trim()) ?? [];
  if (letter === undefined) {
    const name = findRule(typed);
    if (name === 'cards' || name === 'answers')
      throw new InputError(`vary one entry of ${name}, as in ${name}.K=${EXAMPLES[name]}.`);
    return [name, RULE_SETTINGS[name]];
  }
  const player = letter.toLowerCase();
  const entrant = entrants[(LETTERS as readonly string[]).indexOf(player)];
  if (!entrant) throw new InputError(`${typed} varies player ${player}, who is not named.`);
  const name = findName(`option of ${entrant.strategy}`, option, Object.keys(entrant.settings));
  return [`${player}.${name}`, entrant.settings[name]];
}

export function readAxes(vary: Vary, entrants: Entrant[]): Axes {
  const axes: Axes = {};
  for (const [typed, given] of Object.entries(vary ?? {})) {
    const [key, setting] = findSetting(typed, entrants);
    if (key in axes) throw new InputError(`${key} is varied twice.`);
    const entry = entryNamedIn(key);
    axes[key] = readAxis(key, setting, given, entry && ((raw) => TABLES[entry[0]](entry[1], raw)));
  }
  if (Object.keys(axes).length === 0) throw new InputError('say what to vary, as in --vary handSize=3..6.');
  if (Object.values(axes).reduce((size, values) => size * values.length, 1) > MAX_VARIANTS) throw tooMany();
  return axes;
}

export function variantOf(base: RuleOptions, entrants: Entrant[], values: Values): Variant {
  const changes = Object.entries(values);
  const preset = values.preset as Preset | undefined;
  const varied = readRules(changes.filter(([key]) => key !== 'preset' && !isPlayerOption(key)));
  const rules = rulesFor(entrants.length, {
    preset: preset ?? base.preset,
    rules: mergeRules(readRules(Object.entries(base.rules ?? {})), varied),
  });
  const named = entrants.map((entrant, at) => {
    const own = changes
      .filter(([key]) => key.startsWith(`${LETTERS[at]}.`))
      .map(([key, value]) => [key.slice(2), value] as const);
    return own.length > 0 ? withOptions(entrant, own) : entrant;
  });
  const refusal = refusalIn(named, rules);
  if (refusal) throw new InputError(refusal);
  return { values, rules, preset, lineup: fillSeats(named, rules.players) };
}

/** Every combination that all the conditions can play, with a variant for each. The last axis changes fastest. */
export function gridOf(
  conditions: Condition[],
  axes: Axes,
): { variants: Variant[][]; skipped: GridResult['skipped'] } {
  const combinations = Object.entries(axes).reduce<Values[]>(
    (partial, [key, values]) =>
      partial.flatMap((earlier) => values.map((value) => ({ ...earlier, [key]: value }))),
    [{}],
  );
  const variants: Variant[][] = [];
  const skipped: GridResult['skipped'] = [];
  for (const values of combinations) {
    try {
      variants.push(conditions.map(({ base, lineup }) => variantOf(base, lineup, values)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push({ values, reason: error.message });
    }
  }
  if (variants.length === 0)
    throw new InputError(`every variant is impossible. The first: ${skipped[0].reason}`);
  return { variants, skipped };
}

/** What a result says of its grid, beside the base rules. */
export function gridToStore(
  { rules = {} }: RuleOptions,
  lineups: Entrant[][],
  vary: Axes,
  tableSizes?: number[],
) {
  const pairs = lineups.map((lineup) => lineup.map(storedEntrant));
  // Where `preset` varies, the user's changes go on top of each one, so the base rules alone do not tell them.
  const changes = 'preset' in vary && { changes: readRules(Object.entries(rules)) };
  return {
    ...changes,
    players: pairs[0],
    ...(pairs.length > 1 && { pairs }),
    ...(tableSizes && { tableSizes }),
    vary,
  };
}

/** Warns of an option that a variant's table replaces, and of the first two variants that come to the same. */
export function warnOfVoided({ witness, plan }: Run, variants: Variant[]): void {
  const voided = variants.flatMap(({ rules, values }) =>
    voidedOptions(rules, [...namedOptions(plan.changes), ...Object.keys(values)]),
  );
  for (const text of voided) witness.warn(text);
  const canOverride = variants.some(({ rules, preset }) => preset || isWider(rules));
  const seen = new Map<string, Values>();
  for (const { rules, lineup, values } of canOverride && voided.length === 0 ? variants : []) {
    const key = [gameKey(rules), ...lineup.map(({ spec }) => spec)].join();
    const twin = seen.get(key);
    if (twin) {
      const [first, second] = [twin, values].map((own) => assignmentsOf(own).join(' '));
      witness.warn(
        `The variants ${first} and ${second} are the same game, because other rules override what differs`,
      );
      return;
    }
    seen.set(key, values);
  }
}
