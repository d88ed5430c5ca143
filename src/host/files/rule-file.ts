import { within } from '../../engine/input/errors.js';
import { MAX_RULE_FILE_BYTES } from '../../formats/constants.js';
import type { RuleFile } from '../../formats/rule-file.js';
import { readText } from './read.js';

export async function readRuleFile(path: string): Promise<RuleFile> {
  const text = readText('the rule file', path, MAX_RULE_FILE_BYTES);
  const { parseRuleFile } = await import('../../formats/rule-file.js');
  return within(path, () => parseRuleFile(path, text));
}
