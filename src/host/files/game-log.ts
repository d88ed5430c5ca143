import {
  closeSync,
  fstatSync,
  fsyncSync,
  openSync,
  statSync,
  truncateSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { InputError, RunError } from '../../engine/input/errors.js';
import type { LogMark } from '../../formats/checkpoint.js';
import type { LogHeading } from '../../formats/log.js';
import { logOpening, withHeading } from '../../sim/record.js';
import { reasonOf } from './errors.js';
import { checkReplaceable, isOccupied, type Kept, keepBeside } from './outputs.js';
import { bytesAt, digest, isFile } from './read.js';
import { realPathOf, syncFolderOf } from './write.js';

const TAIL_BYTES = 4096;

/** Whether a file is the start of that seed's log, and ends before the mark. */
export function hasLostGames(path: string, mark: LogMark, seed: string): boolean {
  if (!isFile(path) || statSync(path).size >= mark.bytes) return false;
  const opening = Buffer.from(logOpening(seed)).subarray(0, statSync(path).size);
  return bytesAt(path, 0, opening.length).equals(opening);
}

/**
 * A JSON Lines file of games. The file is left as it is until there is a game to write. Writes are
 * synchronous, so a slow disk slows the run rather than filling memory.
 */
export class GameLog {
  private file: number | undefined;
  private tail: Buffer;
  private isSynced = true;
  /** What was there before. An earlier log goes once this one is whole. */
  private kept: Kept | undefined;
  private isOverLog = false;

  /** Keeps the file's first `bytes`. */
  constructor(
    private readonly path: string,
    private bytes = 0,
  ) {
    const length = Math.min(TAIL_BYTES, bytes);
    this.tail = length > 0 ? bytesAt(path, bytes - length, length) : Buffer.alloc(0);
  }

  /** A run's log. From a checkpoint's mark, it drops the games that were logged after that. */
  static async open(path: string, mark: LogMark | undefined): Promise<GameLog> {
    if (mark?.bytes && !isFile(path))
      throw new InputError(
        `the log ${path}, which the checkpoint was writing, is missing or is no plain file.`,
      );
    const log = new GameLog(path, mark?.bytes);
    if (mark && log.mark().tail !== mark.tail)
      throw new InputError(`the log ${path} is not the one that the checkpoint was writing.`);
    if (!isOccupied(path) || statSync(path).size === log.bytes) return log;
    log.isOverLog = await checkReplaceable({ what: 'the log', path });
    if (log.bytes > 0) log.cutBack();
    return log;
  }

  /** Where the log ends. All before that is on the disk, so that a checkpoint never points past it. */
  mark(): LogMark {
    this.sync();
    return { bytes: this.bytes, tail: digest(this.tail) };
  }

  /** `lines` are whole lines, each a JSON object. A heading goes into the first. */
  append(lines: string, heading?: LogHeading): void {
    if (lines === '') return;
    const text = heading ? withHeading(lines, heading) : lines;
    // An editor may have dropped the last line's end.
    const bytes = Buffer.from(this.bytes > 0 && this.tail.at(-1) !== 10 ? `\n${text}` : text);
    try {
      this.file ??= this.openFile();
      this.isSynced = false;
      writeFileSync(this.file, bytes);
    } catch (error) {
      // A full disk may have taken half a line.
      if (this.file !== undefined) this.cutBack();
      throw this.failure(error);
    }
    this.bytes += bytes.length;
    this.tail = Buffer.concat([this.tail, bytes.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }

  sync(): void {
    if (this.isSynced || this.file === undefined) return;
    try {
      if (fstatSync(this.file).isFile()) fsyncSync(this.file);
    } catch (error) {
      throw this.failure(error);
    }
    this.isSynced = true;
  }

  /** Gives a sentence if it has kept what was there before. */
  close(isWhole: boolean): string | undefined {
    if (this.file === undefined) return this.kept?.sentence;
    this.sync();
    closeSync(this.file);
    if (!this.kept || !isWhole || !this.isOverLog) return this.kept?.sentence;
    if (isFile(this.kept.path)) unlinkSync(this.kept.path);
    return undefined;
  }

  private failure(error: unknown): RunError {
    return new RunError(`cannot write the log ${this.path}: ${reasonOf(error)}.`);
  }

  private openFile(): number {
    const mode = statSync(this.path, { throwIfNoEntry: false })?.mode;
    if (this.bytes === 0 && isOccupied(this.path)) this.kept = keepBeside(this.path);
    const file = openSync(this.path, 'a', mode);
    if (isFile(this.path)) syncFolderOf(realPathOf(this.path));
    return file;
  }

  /** By its path, because Windows cannot truncate through a file that is open for appending. */
  private cutBack(): void {
    if (isFile(this.path)) truncateSync(this.path, this.bytes);
  }
}
