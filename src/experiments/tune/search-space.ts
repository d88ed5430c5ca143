// A strategy's options as the dimensions of a search.
import { InputError } from '../../engine/input/errors.js';
import { findName } from '../../engine/input/names.js';
import {
  choicesOf,
  isNumberSetting,
  readNumber,
  type Setting,
  type Value,
} from '../../engine/input/settings.js';
import { namesFile, withOptions } from '../../host/plugins/entrants.js';
import type { Entrant } from '../../sim/batch.js';
import type { Dimension } from '../../stats/evolution.js';
import { readAxis, type Vary } from '../variants/grid.js';

export interface Tunable {
  name: string;
  /** Its range, as `--vary` takes it. */
  range: string;
  start: Dimension;
  valueAt(coordinate: number): Value;
}

const START_SPREAD = 0.3;
/** A range this many times its lower end, such as a budget's, is searched on a logarithmic scale. */
const WIDE = 100;

function numberTunable(name: string, min: number, max: number, integer: boolean, current: number): Tunable {
  if (!(min < max)) throw new InputError(`the range of ${name} must run upwards.`);
  const isWide = min > 0 && max >= WIDE * min;
  const [low, high, now] = [min, max, current].map((value) =>
    isWide ? Math.log(Math.max(value, min)) : value,
  );
  return {
    name,
    range: `${min}..${max}`,
    start: { mean: Math.min(1, Math.max(0, (now - low) / (high - low))), spread: START_SPREAD },
    valueAt(coordinate) {
      const scaled = low + coordinate * (high - low);
      const value = isWide ? Math.exp(scaled) : scaled;
      const decimals = integer
        ? 0
        : Math.min(20, Math.max(0, 2 - Math.floor(Math.log10(isWide ? value : max - min))));
      return Math.min(max, Math.max(min, Number(value.toFixed(decimals)) + 0));
    },
  };
}

function tunableOf(name: string, setting: Setting, given: Vary[string], current: Value): Tunable {
  if (isNumberSetting(setting) && typeof given === 'string' && /^$|^[^,:]+\.\.[^,:]+$/.test(given.trim())) {
    const [min, max] = given.trim()
      ? given.split('..').map((end) => readNumber(name, setting, end))
      : [setting.min, setting.max];
    if (min === undefined || max === undefined)
      throw new InputError(`${name} declares no range. Give one, as in --vary ${name}=0..10.`);
    return numberTunable(name, min, max, setting.integer === true, Number(current));
  }
  const values = readAxis(name, setting, given);
  return {
    name,
    range: values.join(','),
    start: { odds: values.map(() => 1 / values.length) },
    valueAt: (choice) => values[choice],
  };
}

const isTunable = (setting: Setting): boolean =>
  isNumberSetting(setting)
    ? (setting.min ?? Infinity) < (setting.max ?? -Infinity)
    : choicesOf(setting) !== undefined;

/** Those that `vary` names, or else every option with a range or choices. */
export function tunablesOf(entrant: Entrant, vary: Vary = {}): Tunable[] {
  const { settings } = entrant;
  const names = Object.keys(settings);
  const named = Object.entries(vary).map(
    ([typed, given]) => [findName(`option of ${entrant.strategy}`, typed, names), given] as const,
  );
  if (new Set(named.map(([name]) => name)).size < named.length)
    throw new InputError('an option is varied twice.');
  const chosen =
    named.length > 0
      ? named
      : names.filter((name) => isTunable(settings[name])).map((name) => [name, ''] as const);
  if (chosen.length === 0)
    throw new InputError(
      `${entrant.strategy} declares no option with a range or choices, so there is nothing to tune.`,
    );
  return chosen.map(([name, given]) => tunableOf(name, settings[name], given, entrant.options[name]));
}

/** The entrant with each of the files that a search may give it. */
export const withEachFile = (entrant: Entrant, tunables: Tunable[]): Entrant[] =>
  tunables.flatMap(({ name, start, valueAt }) =>
    ('odds' in start ? [...start.odds.keys()].map(valueAt) : [])
      .filter(namesFile)
      .map((path) => withOptions(entrant, [[name, path]])),
  );
