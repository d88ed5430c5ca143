import { InputError, messageOf } from '../input/errors.js';
import { readChoice } from '../input/settings.js';
import type { ReportFormat } from './formats.js';
import type { Result } from './present.js';

export type { ReportFormat };

/** A result, fresh or parsed from its JSON, as the text that `--out` would save. */
export async function renderReport(result: Result, format: ReportFormat = 'html'): Promise<string> {
  // Every plugin imports the public API, and should not wait for these.
  const [{ checkResult }, { FORMATS }] = await Promise.all([import('./shapes.js'), import('./formats.js')]);
  const name = readChoice('format', Object.keys(FORMATS) as ReportFormat[], format);
  checkResult(result);
  try {
    return await FORMATS[name](result);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`the parts of this result do not fit together (${messageOf(error)}).`);
  }
}
