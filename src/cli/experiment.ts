import { RunError } from '../engine/input/errors.js';
import type { Result } from '../formats/results.js';
import { saveOutput } from '../host/files/outputs.js';
import { type FileUse, reading, writing } from '../host/files/uses.js';
import { formatOf, jsonText } from '../report/formats.js';
import { OTHER_FILES, type Progress, type RunOptions } from '../run/plan.js';
import { type CommonFlags, type OptionsOf, optionsOf, queueOf } from './flags.js';
import { interruptible } from './interrupt.js';
import { ProgressDisplay } from './progress.js';
import { hasColour, print, warn, warnOf } from './terminal.js';

/** Refuses a file whose format is unknown. */
export function resultFiles(what: string, paths: string[]): FileUse[] {
  for (const path of paths) formatOf(path);
  return writing(what, ...paths);
}

const loadTables = () => Promise.all([import('../report/present.js'), import('../report/text.js')]);

/** Writes a file, and may give a sentence about it. */
type Save<R> = (result: R) => Promise<string | undefined>;

const saving =
  (path: string): Save<Result> =>
  async (result) =>
    saveOutput('the result to', path, await formatOf(path)(result));

async function show(result: Result, { json }: CommonFlags): Promise<void> {
  if (json) {
    warnOf(result);
    return print(jsonText(result));
  }
  const [{ documentOf }, { documentText }] = await loadTables();
  await print(documentText(documentOf(result), hasColour()));
}

/** Each step is tried whatever becomes of the others. Saving comes first, because a pipe may never take the text. */
async function deliver<R extends Result>(result: R, flags: CommonFlags, more: Save<R>[] = []): Promise<void> {
  const saves = [...(flags.out ?? []).map(saving), ...more];
  const saved = await Promise.allSettled(saves.map((save) => save(result)));
  const attempts = [...(await Promise.allSettled([show(result, flags)])), ...saved];
  for (const attempt of saved) if (attempt.status === 'fulfilled' && attempt.value) warn(attempt.value);
  const failures = attempts.flatMap((attempt) =>
    attempt.status === 'rejected' ? attempt.reason.message : [],
  );
  if (failures.length > 0) throw new RunError(failures.join('\n'));
}

/** What every experiment's command does: the rules, progress, Ctrl-C, and delivering a whole or partial result. `more` saves only a whole one. */
export async function runAndDeliver<Flags extends CommonFlags & RunOptions, R extends Result>(
  flags: Flags,
  experiment: (options: OptionsOf<Flags> & RunOptions) => Promise<R>,
  files: FileUse[] = reading('the rule file', flags.rules),
  ...more: Save<R>[]
): Promise<R> {
  const options = await optionsOf(flags);
  const queue = queueOf(flags);
  const others = { [OTHER_FILES]: [...resultFiles('the result', flags.out ?? []), ...files] };
  if (flags.inProcess && flags.moveTimeout !== undefined)
    warn('With --in-process, --move-timeout limits only external bots.');
  if (flags.threads !== undefined && queue)
    warn('With a queue, --threads does not apply: each worker has its own.');
  const display = new ProgressDisplay();
  const onProgress = (progress: Progress): void => {
    display.update(progress);
    // This thread is idle while the first worker starts.
    if (!flags.json) void loadTables();
  };
  return interruptible(async (signal) => {
    const result = await experiment({ ...options, ...others, queue, signal, onProgress })
      .finally(() => display.close())
      .catch(async (error) => {
        if (error instanceof RunError && error.partial) {
          await deliver(error.partial as Result, flags).catch((failure) => warn(`error: ${failure.message}`));
        }
        throw error;
      });
    await deliver(result, flags, more);
    return result;
  });
}
