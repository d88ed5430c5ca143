import { isFile } from '../../files/files.js';
import { InputError } from '../../input/errors.js';
import { choicesOf, type Value } from '../../input/settings.js';
import { type Entry, withOptions } from '../../plugins/entrants.js';
import { hashFiles, SCRIPT } from '../../plugins/hash.js';
import { builtInNames } from '../../plugins/load.js';
import type { Entrant } from '../../sim/batch.js';
import { codeOf, isFileOption, type WireEntrant } from './wire.js';

/** What a worker may run: the built-ins, and what its owner named. A job can only pick from these. */
export class AllowList {
  /** By a built-in's name or by the hash of the code. */
  private readonly entries = new Map<string, Entry>();
  /** By hash. */
  private readonly files = new Map<string, string>();
  /** Free text could be a path, so only what the owner typed is accepted. */
  private readonly texts = new Set<string>();

  /** Each of `allowed` is a strategy as for `--a`, or a data file such as weights. */
  static async of(allowed: readonly string[], enter: (spec: string) => Promise<Entry>): Promise<AllowList> {
    const allowList = new AllowList();
    for (const spec of [...builtInNames(), ...allowed]) {
      if (allowed.includes(spec) && isFile(spec) && !SCRIPT.test(spec))
        allowList.files.set(hashFiles([spec]), spec);
      else allowList.add(await enter(spec));
    }
    return allowList;
  }

  /** This machine's own copy of a strategy. Throws the rest of a sentence that begins with the worker. */
  resolve({ source, options, hash }: WireEntrant): Entrant {
    const key = 'code' in source ? `code ${source.code}` : `built-in ${source.builtIn}`;
    const entry = this.entries.get(key);
    if (!entry)
      throw new InputError(
        'does not have it, or has another version. Start the worker with --allow and the same files.',
      );
    const values = Object.entries(options).map(([name, value]): [string, Value] => {
      const setting = Object.hasOwn(entry.settings, name) ? entry.settings[name] : undefined;
      if (!setting) throw new InputError(`knows no option ${name} of it.`);
      if (typeof value === 'object') {
        const path = this.files.get(value.file);
        if (!path)
          throw new InputError(
            `does not have the file of its option ${name}. Start the worker with --allow FILE.`,
          );
        return [name, path];
      }
      const isFreeText =
        typeof setting.default === 'string' && !choicesOf(setting) && value !== setting.default;
      if (isFreeText && !this.texts.has(JSON.stringify([key, name, value]))) {
        throw new InputError(`accepts only text for its option ${name} that --allow has given.`);
      }
      return [name, value];
    });
    const entrant = withOptions(entry, values);
    const hashNow = entrant.command ? codeOf(entrant) === key.slice(5) && entrant.hash : entrant.hash;
    if (hashNow !== hash)
      throw new InputError('has files for it that changed after it started. Restart the worker.');
    return entrant;
  }

  private add(entry: Entry): void {
    const code = codeOf(entry.entrant);
    const key = code ? `code ${code}` : `built-in ${entry.entrant.strategy}`;
    this.entries.set(key, entry);
    for (const [name, value] of Object.entries(entry.entrant.options)) {
      if (isFileOption(value)) this.files.set(hashFiles([value]), value);
      else this.texts.add(JSON.stringify([key, name, value]));
    }
  }
}
