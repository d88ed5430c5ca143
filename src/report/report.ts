import { InputError, messageOf } from '../engine/input/errors.js';
import { readChoice } from '../engine/input/settings.js';
import { checkResult, type Result } from '../formats/results.js';
import { FORMATS, type ReportFormat } from './formats.js';

/** A result, fresh or parsed from its JSON, as the text that `--out` would save. */
export async function renderReport(result: Result, format: ReportFormat = 'html'): Promise<string> {
  const name = readChoice('format', Object.keys(FORMATS) as ReportFormat[], format);
  const checked = checkResult('the result', result);
  try {
    // Checking drops the fields that the schema does not know, which a copy must keep.
    return await FORMATS[name](name === 'json' ? result : checked);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`the parts of this result do not fit together (${messageOf(error)}).`);
  }
}
