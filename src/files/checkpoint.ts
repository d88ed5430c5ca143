import { existsSync } from 'node:fs';
import { type CommonState, parseCheckpoint, type RunState, type SavedRun } from '../formats/checkpoint.js';
import { CHECKPOINT_FORMAT } from '../formats/constants.js';
import { MEGABYTE } from '../formats/text.js';
import { InputError, quote } from '../input/errors.js';
import { digest, readText } from './read.js';
import { saveFile } from './write.js';

const MAX_CHECKPOINT_BYTES = 500 * MEGABYTE;
const SAVE_MILLISECONDS = 1000;
/** A huge checkpoint is saved less often, so that saving takes at most this share of the time. */
const SAVE_SHARE = 0.02;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

function differences(then: unknown, now: unknown, path: string): string[] {
  if (isObject(then) && isObject(now)) {
    // An entrant's label and spec only repeat its other fields.
    const repeats = isObject(now.options) ? ['label', 'spec'] : [];
    const keys = [...new Set([...Object.keys(then), ...Object.keys(now)])].filter(
      (key) => !repeats.includes(key),
    );
    return keys.flatMap((key) => differences(then[key], now[key], path ? `${path}.${key}` : key));
  }
  if (then === now) return [];
  if (path.endsWith('.hash')) return [`the files of ${path.slice(0, -5)} have changed`];
  const show = (value: unknown): string => (value === undefined ? 'not set' : quote(value));
  return [`${path} was ${show(then)} and is now ${show(now)}`];
}

/** A file that holds a run's state. One that does not fit the run is refused and left untouched. */
export class Checkpoint {
  readonly path: string;
  private readonly saved: SavedRun | undefined;
  private identity: object | undefined;
  private dueAt = 0;

  constructor(path: string) {
    this.path = path;
    this.saved = existsSync(path) ? this.read() : undefined;
  }

  get seed(): string | undefined {
    return this.saved?.identity.seed;
  }

  get isDue(): boolean {
    return performance.now() >= this.dueAt;
  }

  /**
   * Claims the file for a run, and returns what it left there, if any. `length` names the one field of the
   * identity that may have grown.
   */
  resume(identity: Record<string, unknown>, length?: string): SavedRun | undefined {
    const then: Record<string, unknown> = { ...this.saved?.identity };
    if (length && Number(identity[length]) > Number(then[length])) then[length] = identity[length];
    const found = this.saved ? differences(then, JSON.parse(JSON.stringify(identity)), '') : [];
    if (found.length > 0) {
      throw new InputError(
        `the checkpoint ${this.path} is from another run: ${found.slice(0, 5).join('; ')}. Repeat that run's flags, or name another file.`,
      );
    }
    this.identity = identity;
    return this.saved;
  }

  async save(state: RunState & CommonState): Promise<void> {
    const started = performance.now();
    const body = JSON.stringify({ identity: this.identity, state });
    const text = `{"format":${CHECKPOINT_FORMAT},"kind":"checkpoint","sha256":"${digest(body)}","run":${body}}\n`;
    await saveFile('the checkpoint', this.path, text);
    const isHuge = body.length > MEGABYTE;
    this.dueAt =
      started + Math.max(SAVE_MILLISECONDS, isHuge ? (performance.now() - started) / SAVE_SHARE : 0);
  }

  private read(): SavedRun {
    const text = readText('the checkpoint', this.path, MAX_CHECKPOINT_BYTES);
    return parseCheckpoint(`the checkpoint ${this.path}`, text, digest);
  }
}
