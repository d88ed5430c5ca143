import { extname } from 'node:path';
import { findPreset, type Preset, type Rules, readRules } from '../engine/rules.js';
import { InputError, messageOf, within } from '../input/errors.js';
import { nameKey } from '../input/names.js';
import { parseJson, readText } from './files.js';

const MAX_RULE_FILE_BYTES = 64 * 1024;
/** `aceCounter = no` and `recycle = Flip` are what people write, though TOML wants quotes. */
const BARE_WORD = /^([ \t]*[\w"-]+[ \t]*=[ \t]*)(\d*\p{L}+)(?=[ \t]*(#.*)?\r?$)/gmu;

async function parseToml(text: string): Promise<unknown> {
  const { parse, TomlError } = await import('smol-toml');
  try {
    return parse(text.replace(BARE_WORD, '$1"$2"'), { maxDepth: 8 });
  } catch (error) {
    const line = error instanceof TomlError ? `line ${error.line}: ` : '';
    throw new InputError(`${line}${messageOf(error).split('\n')[0]}.`);
  }
}

function parseRuleJson(text: string): unknown {
  const parsed = parseJson('it', text);
  // JSON.parse would silently keep the last of two equal keys.
  const keys = Array.from(text.matchAll(/"(\w+)"\s*:/g), (match) => match[1]);
  const twice = keys.find((key, at) => keys.indexOf(key) !== at);
  if (twice) throw new InputError(`${twice} is set twice.`);
  return parsed;
}

const isTable = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Reads rules from TOML or JSON. They stand at the top or in a `rules` table, and `preset` may name their base. */
export async function readRuleFile(path: string): Promise<{ preset?: Preset; rules: Partial<Rules> }> {
  const text = readText('the rule file', path, MAX_RULE_FILE_BYTES);
  const isJson = extname(path).toLowerCase() === '.json' || text.trimStart().startsWith('{');
  const parsed = isJson
    ? within(path, () => parseRuleJson(text))
    : await parseToml(text).catch((error) => Promise.reject(new InputError(`${path}: ${messageOf(error)}`)));
  return within(path, () => {
    if (!isTable(parsed)) throw new InputError('expected rules, such as { "handSize": 5 }.');
    const entries = Object.entries(parsed).flatMap(([key, value]) =>
      nameKey(key) === 'rules' && isTable(value) ? Object.entries(value) : [[key, value] as const],
    );
    const presets = entries.filter(([key]) => nameKey(key) === 'preset');
    if (presets.length > 1) throw new InputError('preset is set twice.');
    return {
      preset: presets.length > 0 ? findPreset(presets[0][1]) : undefined,
      rules: readRules(entries.filter((entry) => !presets.includes(entry))),
    };
  });
}
