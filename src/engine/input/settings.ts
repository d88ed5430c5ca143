// Rules, strategy options and numeric flags are all declared as settings, and read by the same code.

import { InputError, quote } from './errors.js';
import { didYouMean, findName, nameKey } from './names.js';
import { asTyped } from './pasted.js';

export interface NumberSetting {
  readonly default: number;
  readonly min?: number;
  readonly max?: number;
  /** Refuse fractions. */
  readonly integer?: boolean;
  readonly description?: string;
}

export interface BooleanSetting {
  readonly default: boolean;
  readonly description?: string;
}

export interface TextSetting {
  readonly default: string;
  /** The allowed values. Without it, any text is allowed. */
  readonly choices?: readonly string[];
  readonly description?: string;
}

export type Setting = NumberSetting | BooleanSetting | TextSetting;
export type Settings = Readonly<Record<string, Setting>>;
export type Value = number | boolean | string;
export type Values = Readonly<Record<string, Value>>;

type ValueOf<S extends Setting> = S extends { choices: readonly (infer Choice)[] }
  ? Choice
  : S extends NumberSetting
    ? number
    : S extends BooleanSetting
      ? boolean
      : string;
export type ValuesOf<S extends Settings> = { readonly [Name in keyof S]: ValueOf<S[Name]> };

export const isNumberSetting = (setting: Setting): setting is NumberSetting =>
  typeof setting.default === 'number';

/** Every value of a setting that is a switch or a choice. */
export function choicesOf(setting: Setting): readonly Value[] | undefined {
  if (typeof setting.default === 'boolean') return [true, false];
  return 'choices' in setting ? setting.choices : undefined;
}

export function describeRange(setting: Setting): string {
  if (!isNumberSetting(setting)) return choicesOf(setting)?.join(' or ') ?? 'text';
  const { min, max, integer } = setting;
  const kind = integer ? 'a whole number' : 'a number';
  if (min === undefined) return max === undefined ? kind : `${kind} up to ${max}`;
  return max === undefined ? `${kind} from ${min} up` : `${kind} from ${min} to ${max}`;
}

const NUMBER = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:e([+-]?\d+))?\s*([kmb]?)$/;
const SUFFIX_EXPONENT: Record<string, number> = { '': 0, k: 3, m: 6, b: 9 };
const BOOLEANS = new Map<string, boolean>([
  ...['true', 'yes', 'on', 'ano'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', 'ne'].map((word) => [word, false] as const),
]);

/** Reads `100000`, `100_000`, `100 000`, `100k`, `1e6` and `2M`. Anything else is NaN. */
function parseNumber(text: string): number {
  const match = NUMBER.exec(text.toLowerCase().replace(/(?<=\d)(_(?=\d)|\s(?=\d{3}\b))/g, ''));
  // Scaling through the exponent keeps 1.1k whole.
  return match ? Number(`${match[1]}e${Number(match[2] ?? 0) + SUFFIX_EXPONENT[match[3]]}`) : Number.NaN;
}

export function readNumber(label: string, setting: Omit<NumberSetting, 'default'>, raw: unknown): number {
  const { min = -Number.MAX_VALUE, max = Number.MAX_VALUE, integer } = setting;
  const text = typeof raw === 'string' ? asTyped(raw).trim() : '';
  if (/^-?\d+(,\d+)+$/.test(text) || (integer && /^[1-9]\d{0,2}(\.\d{3})+$/.test(text))) {
    throw new InputError(
      `${label} is ${quote(text)}, where the separator could mark thousands or decimals. Write 100000 or 100k, and 0.5 for a half.`,
    );
  }
  const value = typeof raw === 'number' ? raw : parseNumber(text);
  if (value >= min && value <= max && (!integer || Number.isInteger(value))) return value + 0;
  throw new InputError(`${label} must be ${describeRange({ ...setting, default: 0 })}, not ${quote(raw)}.`);
}

export function readValue(label: string, setting: Setting, raw: unknown): Value {
  if (isNumberSetting(setting)) return readNumber(label, setting, raw);
  const choices = choicesOf(setting);
  let hint = '';
  if (['string', 'number', 'boolean'].includes(typeof raw)) {
    if (!choices) return String(raw);
    const key = nameKey(String(raw));
    const truth = BOOLEANS.get(key);
    const found =
      choices.find((choice) => nameKey(String(choice)) === key) ??
      // `no` and `false` also stand for a choice that is called `off`.
      choices.find((choice) => truth !== undefined && BOOLEANS.get(String(choice)) === truth);
    if (found !== undefined) return found;
    if (typeof setting.default === 'string' && key !== '' && truth === undefined) {
      hint = didYouMean(key, choices.map(String));
    }
  }
  throw new InputError(`${label} must be ${describeRange(setting)}, not ${quote(raw)}.${hint}`);
}

export function readChoice<Choice extends string>(
  label: string,
  choices: readonly Choice[],
  raw: unknown,
): Choice {
  return readValue(label, { default: choices[0], choices }, raw) as Choice;
}

export function defaultsOf(settings: Settings): Values {
  return Object.fromEntries(Object.entries(settings).map(([name, setting]) => [name, setting.default]));
}

/** The given values only, under their declared names. `what` is `rule`, say. */
export function readValues(
  what: string,
  settings: Settings,
  entries: Iterable<readonly [string, unknown]>,
): Values {
  const values = new Map<string, Value>();
  for (const [typed, raw] of entries) {
    const name = findName(what, typed, Object.keys(settings));
    if (raw === undefined) continue;
    if (values.has(name)) throw new InputError(`${what} ${name} is set twice.`);
    values.set(name, readValue(`${what} ${name}`, settings[name], raw));
  }
  return Object.fromEntries(values);
}

/** Splits `key=value`. */
export function splitAssignment(text: string): [key: string, value: string] {
  const at = text.indexOf('=');
  if (at < 1) throw new InputError(`expected key=value, not ${quote(text)}.`);
  return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}
