import { InputError, quote, within } from '../engine/input/errors.js';
import { nameKey } from '../engine/input/names.js';
import { readValue, readValues, type Setting, type Settings } from '../engine/input/settings.js';
import type { Strategy } from './contract.js';

const NAME = /^[^\p{Cc}]{1,64}$/u;
const OPTION_NAME = /^[\p{L}_][\p{L}\d_-]*$/u;

const FIELDS: Record<string, Settings> = {
  number: { default: { default: 0 }, min: { default: 0 }, max: { default: 0 }, integer: { default: false } },
  boolean: { default: { default: false } },
  string: { default: { default: '' } },
};

function checkOption(declared: Setting): void {
  const type = typeof declared?.default;
  if (!Object.hasOwn(FIELDS, type)) {
    throw new InputError('declare it as { default: … }, with a number, a boolean or text.');
  }
  const { choices, ...fields } = declared as Setting & { choices?: unknown };
  const read = readValues('field', { ...FIELDS[type], description: { default: '' } }, Object.entries(fields));
  const inexact = Object.entries(fields).find(([name, value]) => read[name] !== value);
  if (inexact) throw new InputError(`the field ${inexact[0]} is misspelt or of the wrong type.`);
  const isTextList = Array.isArray(choices) && choices.every((choice) => typeof choice === 'string');
  if (choices !== undefined && !(type === 'string' && isTextList)) {
    throw new InputError('choices must be a list of texts, and the default one of them.');
  }
  readValue('its default', declared, declared.default);
}

/** Checks by shape, because a plugin's project may hold its own copy of this package. */
export function validateStrategy(value: unknown): Strategy {
  const strategy = value as Partial<Strategy> | null | undefined;
  if (typeof strategy?.create !== 'function') {
    throw new InputError('this is no strategy. Write: export default defineStrategy({ name, create }).');
  }
  if (typeof strategy.name !== 'string' || !NAME.test(strategy.name.trim())) {
    throw new InputError(
      `a strategy needs a name of 1 to 64 printable characters, not ${quote(strategy.name)}.`,
    );
  }
  const options = Object.entries(strategy.options ?? {});
  for (const [name, declared] of options) {
    if (!OPTION_NAME.test(name)) throw new InputError(`option ${quote(name)} needs a name that is one word.`);
    within(`option ${name}`, () => checkOption(declared));
  }
  if (new Set(options.map(([name]) => nameKey(name))).size < options.length) {
    throw new InputError('two options differ only in letter case, dashes or underscores.');
  }
  return strategy as Strategy;
}
