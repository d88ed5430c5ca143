import { closeSync, openSync, truncateSync, writeFileSync } from 'node:fs';
import type { LogMark } from '../formats/checkpoint.js';
import type { LogHeading } from '../formats/log.js';
import { InputError, RunError } from '../input/errors.js';
import { withHeading } from '../sim/record.js';
import { reasonOf } from './errors.js';
import { bytesAt, digest, isFile } from './read.js';

const TAIL_BYTES = 4096;

export const startsLikeLog = (path: string): boolean =>
  isFile(path) && /^\{"format":\d+,"seed":/.test(String(bytesAt(path, 0, 32)));

/**
 * A JSON Lines file of games. The file is left as it is until there is a game to write. Writes are
 * synchronous, so a slow disk slows the run rather than filling memory.
 */
export class GameLog {
  private file: number | undefined;
  private tail: Buffer;

  /** Keeps the file's first `bytes`. */
  constructor(
    private readonly path: string,
    private bytes = 0,
  ) {
    const length = Math.min(TAIL_BYTES, bytes);
    this.tail = length > 0 ? bytesAt(path, bytes - length, length) : Buffer.alloc(0);
  }

  /** Goes on from a checkpoint's mark, dropping the games that were logged after it. */
  static fromMark(path: string, mark: LogMark | undefined): GameLog {
    if (mark?.bytes && !isFile(path))
      throw new InputError(
        `the log ${path}, which the checkpoint was writing, is missing or is no plain file.`,
      );
    const log = new GameLog(path, mark?.bytes);
    if (mark && log.mark.tail !== mark.tail) {
      throw new InputError(
        `the log ${path} is not the one that the checkpoint was writing, or has been cut short.`,
      );
    }
    if (mark?.bytes) log.cutBack();
    return log;
  }

  get mark(): LogMark {
    return { bytes: this.bytes, tail: digest(this.tail) };
  }

  /** `lines` are whole lines, each a JSON object. A heading goes into the first. */
  append(lines: string, heading?: LogHeading): void {
    if (lines === '') return;
    const text = heading ? withHeading(lines, heading) : lines;
    // An editor may have dropped the last line's end.
    const bytes = Buffer.from(this.bytes > 0 && this.tail.at(-1) !== 10 ? `\n${text}` : text);
    try {
      this.file ??= this.open();
      writeFileSync(this.file, bytes);
    } catch (error) {
      // A full disk may have taken half a line.
      if (this.file !== undefined) this.cutBack();
      throw new RunError(`cannot write the log ${this.path}: ${reasonOf(error)}.`);
    }
    this.bytes += bytes.length;
    this.tail = Buffer.concat([this.tail, bytes.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
  }

  private open(): number {
    this.cutBack();
    return openSync(this.path, 'a');
  }

  /** By its path, because Windows cannot truncate through a file that is open for appending. */
  private cutBack(): void {
    if (isFile(this.path)) truncateSync(this.path, this.bytes);
  }
}
