import { InputError } from '../../engine/input/errors.js';
import { type CommonState, parseCheckpoint, type RunState, type SavedRun } from '../../formats/checkpoint.js';
import { CHECKPOINT_FORMAT } from '../../formats/constants.js';
import { MEGABYTE } from '../../formats/text.js';
import { differencesOf } from './differences.js';
import { isOccupied } from './outputs.js';
import { digest, readText } from './read.js';
import { saveFile } from './write.js';

const MAX_CHECKPOINT_BYTES = 500 * MEGABYTE;
const SAVE_MILLISECONDS = 1000;
/** A huge checkpoint is saved less often, so that saving takes at most this share of the time. */
const SAVE_SHARE = 0.02;

/** A file that holds a run's state. One that does not fit the run is refused and left untouched. */
export class Checkpoint {
  /** What the file held at the start. */
  readonly saved: SavedRun | undefined;
  private identity: object | undefined;
  private dueAt = 0;

  constructor(readonly path: string) {
    if (!isOccupied(path)) return;
    const text = readText('the checkpoint', path, MAX_CHECKPOINT_BYTES);
    this.saved = parseCheckpoint(`the checkpoint ${path}`, text, digest);
  }

  get isDue(): boolean {
    return performance.now() >= this.dueAt;
  }

  /**
   * Claims the file for a run, and returns what it left there, if any. `length` names the one field of the
   * identity that may have grown.
   */
  resume(identity: Record<string, unknown>, length?: string): SavedRun | undefined {
    if (this.saved) {
      const then: Record<string, unknown> = { ...this.saved.identity };
      if (length && Number(identity[length]) > Number(then[length])) then[length] = identity[length];
      const differences = differencesOf(then, identity);
      if (differences.length > 0)
        throw this.refusal(differences.slice(0, 5).join('; '), "Repeat that run's flags");
    }
    this.identity = identity;
    return this.saved;
  }

  refusal(reason: string, remedy = 'Undo that change'): InputError {
    return new InputError(
      `the checkpoint ${this.path} is from another run: ${reason}. ${remedy}, or name another file.`,
    );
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
}
