import { InputError } from '../../engine/input/errors.js';
import { choicesOf, type Value } from '../../engine/input/settings.js';
import { isFile } from '../../host/files/read.js';
import { isStrategyFile, withOptions } from '../../host/plugins/entrants.js';
import { digestOf, hashFiles } from '../../host/plugins/hash.js';
import type { Entrant } from '../../sim/batch.js';
import { codeOf, isFileOption, type WireEntrant } from './wire.js';

const CHANGED = 'has files for it that changed after it started. Restart the worker.';

/** Such as weights. Anything else that a worker is allowed is a strategy, as for `--a`. */
export const isDataFile = (allowed: string): boolean => isFile(allowed) && !isStrategyFile(allowed);

/** What a worker may run: the built-ins, and what its owner named. A job can only pick from these. */
export class AllowList {
  /** By a built-in's name or by the hash of the code. */
  private readonly entrants = new Map<string, Entrant>();
  /** By hash. */
  private readonly files = new Map<string, string>();
  /** Free text could be a path, so only what the owner typed is accepted. */
  private readonly texts = new Set<string>();

  constructor(entrants: Entrant[], dataFiles: string[]) {
    for (const entrant of entrants) this.add(entrant);
    for (const path of dataFiles) this.files.set(hashFiles([path]), path);
  }

  /** This machine's own copy of a strategy. Throws the rest of a sentence that begins with the worker. */
  resolve({ source, options }: WireEntrant): Entrant {
    const key = 'code' in source ? `code ${source.code}` : `built-in ${source.builtIn}`;
    const known = this.entrants.get(key);
    if (!known)
      throw new InputError(
        'does not have it, or has another version. Start the worker with --allow and the same files.',
      );
    const values = Object.entries(options).map(([name, value]): [string, Value] => {
      const setting = Object.hasOwn(known.settings, name) ? known.settings[name] : undefined;
      if (!setting) throw new InputError(`knows no option ${name} of it.`);
      if (typeof value === 'object') {
        const path = this.files.get(value.file);
        if (!path)
          throw new InputError(
            `does not have the file of its option ${name}. Start the worker with --allow FILE.`,
          );
        if (hashFiles([path]) !== value.file) throw new InputError(CHANGED);
        return [name, path];
      }
      const isFreeText =
        typeof setting.default === 'string' && !choicesOf(setting) && value !== setting.default;
      if (isFreeText && !this.texts.has(JSON.stringify([key, name, value]))) {
        throw new InputError(`accepts only text for its option ${name} that --allow has given.`);
      }
      return [name, value];
    });
    const entrant = withOptions(known, values);
    const code = Object.entries(entrant.scans ?? {}).filter(([, { isCode }]) => isCode);
    const isEdited = known.file && codeOf({ ...known, scans: {} }) !== codeOf(known);
    if (isEdited || code.some(([path, { digest }]) => digestOf(path) !== digest))
      throw new InputError(CHANGED);
    return entrant;
  }

  private add(entrant: Entrant): void {
    const code = codeOf(entrant);
    const key = code ? `code ${code}` : `built-in ${entrant.strategy}`;
    this.entrants.set(key, entrant);
    // A Python file may also be meant for a plugin's option.
    if (entrant.command && isFile(entrant.spec)) this.files.set(hashFiles([entrant.spec]), entrant.spec);
    for (const [name, value] of Object.entries(entrant.options)) {
      if (isFileOption(entrant, value)) this.files.set(hashFiles([value]), value);
      else this.texts.add(JSON.stringify([key, name, value]));
    }
  }
}
