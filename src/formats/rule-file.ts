// A rule file is TOML or JSON. Its rules stand at the top or in a `rules` table, and `preset` may name their base.
// Their schema is `RULE_SETTINGS`, which reads names and values as people type them.

import { parse, TomlError } from 'smol-toml';
import stripJsonComments from 'strip-json-comments';
import { InputError, messageOf } from '../engine/input/errors.js';
import { nameKey } from '../engine/input/names.js';
import { asTyped } from '../engine/input/pasted.js';
import { findPreset, flatRules, type Preset, type Rules, readRules } from '../engine/rules.js';
import { parseJson } from './check.js';

export interface RuleFile {
  preset?: Preset;
  rules: Partial<Rules>;
}

const MAX_DEPTH = 8;
/** `aceCounter = no`, `K = draw3+open` and `7 = 7+U:same` are what people write, though TOML wants quotes. */
const BARE_WORDS =
  /^([^=#\n]+=[ \t]*)(?!0[box]\w*\d)((?:\d*\p{L}|\d+ *\+)[\p{L}\p{M}\d+:-]*(?:[ \t]+[\p{L}\p{M}\d+:-]+)*)(?=[ \t]*(#.*)?$)/gmu;
/** So is `zelený spodek = …`. */
const BARE_KEY = /^([ \t]*(?:\w+\.)*)([\p{L}\p{M}\d_-]+(?: +[\p{L}\p{M}\d_-]+)*)(?=[ \t]*=)/gmu;
/** The lines around a block that was copied from Markdown. */
const FENCE = /^ *```\w* *$/gm;
/** A key, another string, or a bracket. */
const JSON_TOKEN = /("(?:[^"\\]|\\.)*")\s*:|"(?:[^"\\]|\\.)*"|[{}[\]]/g;

function parseToml(text: string): unknown {
  try {
    return parse(text.replace(BARE_WORDS, '$1"$2"').replace(BARE_KEY, '$1"$2"'), { maxDepth: MAX_DEPTH });
  } catch (error) {
    const line = error instanceof TomlError ? `line ${error.line}: ` : '';
    throw new InputError(`${line}${messageOf(error).split('\n')[0]}.`);
  }
}

/** `JSON.parse` alone would silently keep the last of two equal keys. */
function parseStrictJson(text: string): unknown {
  const parsed = parseJson('it', text);
  const keys: Set<string>[] = [];
  for (const [token, key] of stripJsonComments(text).matchAll(JSON_TOKEN)) {
    if ('}]'.includes(token)) keys.shift();
    if ('{['.includes(token) && keys.unshift(new Set()) > MAX_DEPTH)
      throw new InputError(`it is nested more than ${MAX_DEPTH} deep.`);
    if (key === undefined) continue;
    const name = JSON.parse(key);
    if (keys[0].has(name)) throw new InputError(`${name} is set twice.`);
    keys[0].add(name);
  }
  return parsed;
}

const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const noRules = (): InputError =>
  new InputError('it is empty: it sets no rule. For the standard rules, write preset = "standard".');

/** A failed save leaves a file that sets nothing. It never leaves `{}`, which programs write for no changes. */
export function parseRuleFile(name: string, pasted: string): RuleFile {
  const text = asTyped(pasted).replace(/\r\n?/g, '\n').replace(FENCE, '');
  if (stripJsonComments(text).trim() === '') throw noRules();
  if (/^\s*\{\s*"format"\s*:\s*\d/.test(text))
    throw new InputError('it is a result, a log or a checkpoint, not a rule file.');
  const isJson = /\.json$/i.test(name) || /^\s*[{/]/.test(text);
  const parsed = isJson ? parseStrictJson(text) : parseToml(text);
  if (!isObject(parsed)) throw new InputError('expected rules, such as { "handSize": 5 }.');
  const entries = Object.entries(parsed).flatMap(([key, value]) =>
    nameKey(key) === 'rules' && isObject(value) ? Object.entries(value) : [[key, value] as const],
  );
  if (!isJson && entries.length === 0) throw noRules();
  const presets = entries.filter(([key]) => nameKey(key) === 'preset');
  if (presets.length > 1) throw new InputError('preset is set twice.');
  return {
    preset: presets.length > 0 ? findPreset(presets[0][1]) : undefined,
    rules: readRules(entries.filter((entry) => !presets.includes(entry))),
  };
}

export const tomlLines = (rules: Partial<Rules>): string[] =>
  Object.entries(flatRules(rules)).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
