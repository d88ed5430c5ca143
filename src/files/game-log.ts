import { closeSync, fstatSync, ftruncateSync, openSync, readSync, writeFileSync } from 'node:fs';
import type { LogMark } from '../formats/checkpoint.js';
import { LOG_FORMAT } from '../formats/constants.js';
import type { LogHeading } from '../formats/log.js';
import { InputError, RunError } from '../input/errors.js';
import { storedEntrant } from '../sim/batch.js';
import { reasonOf } from './errors.js';
import { digest, isFile } from './read.js';

const TAIL_BYTES = 4096;

/** A JSON Lines file of games. Writes are synchronous, so a slow disk slows the run rather than filling memory. */
export class GameLog {
  private readonly path: string;
  private readonly file: number;
  private bytes = 0;
  private tail = Buffer.alloc(0);

  /** With a mark, goes on from there, dropping the games that were logged after the checkpoint. */
  constructor(path: string, mark?: LogMark) {
    this.path = path;
    if (mark?.bytes && !isFile(path))
      throw new InputError(
        `the log ${path}, which the checkpoint was writing, is missing or is no plain file.`,
      );
    try {
      this.file = openSync(path, mark?.bytes ? 'a+' : 'w');
    } catch (error) {
      throw new InputError(`cannot write the log ${path}: ${reasonOf(error)}.`);
    }
    if (!mark?.bytes) return;
    this.bytes = mark.bytes;
    this.tail = Buffer.alloc(Math.min(TAIL_BYTES, mark.bytes));
    if (fstatSync(this.file).size >= mark.bytes) {
      readSync(this.file, this.tail, 0, this.tail.length, mark.bytes - this.tail.length);
    }
    if (digest(this.tail) !== mark.tail) {
      this.close();
      throw new InputError(
        `the log ${path} is not the one that the checkpoint was writing, or has been cut short.`,
      );
    }
    ftruncateSync(this.file, mark.bytes);
  }

  get mark(): LogMark {
    return { bytes: this.bytes, tail: digest(this.tail) };
  }

  /** `lines` are whole lines, each a JSON object. */
  append(lines: string, heading: LogHeading): void {
    if (lines === '') return;
    const first = { format: LOG_FORMAT, ...heading, players: heading.players.map(storedEntrant) };
    const bytes = Buffer.from(
      this.bytes > 0 ? lines : `${JSON.stringify(first).slice(0, -1)},${lines.slice(1)}`,
    );
    try {
      writeFileSync(this.file, bytes);
    } catch (error) {
      // A full disk may have taken half a line.
      if (fstatSync(this.file).isFile()) ftruncateSync(this.file, this.bytes);
      throw new RunError(`cannot write the log ${this.path}: ${reasonOf(error)}.`);
    }
    this.bytes += bytes.length;
    this.tail = Buffer.concat([this.tail, bytes.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }

  close(): void {
    closeSync(this.file);
  }
}
