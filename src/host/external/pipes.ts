// Named pipes, over which the playing thread talks to a bot with no thread in between. A blocking read has no time
// limit, so the bridge wakes the reader by writing into the pipe too.
import { execFileSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { IS_WINDOWS } from '../../sim/command-line.js';
import { Polling } from './polling.js';
import type { Pipes, Transport, TransportOwner } from './transport.js';

/** No UTF-8 text has this byte. */
const WAKE = 0xff;
const WAKE_UP = String.fromCharCode(WAKE);
/** One read empties a pipe. */
const PIPE_BYTES = 64 * 1024;
/** The longest that a reader sleeps. Only in between can its thread be stopped. */
const MAX_SLEEP_SECONDS = 0.25;

// The states of the bot's input. A descriptor that was closed in the middle of a write could by then be another file's.
const OPEN = 0;
const IN_USE = 1;
const CLOSED = 2;

/** Neither a full pipe nor a broken one needs a report: the bot's silence, or its exit, says it better. */
function tryWrite(descriptor: number, text: string, encoding: BufferEncoding): boolean {
  try {
    return writeSync(descriptor, text, null, encoding) > 0;
  } catch {
    return false;
  }
}

export class PipeOwner implements TransportOwner {
  readonly ends: Pipes;
  readonly moved = [];
  readonly stdio: number[];
  private timer: NodeJS.Timeout | undefined;

  /** Undefined where the system has no named pipes, as on Windows, or no room for them. */
  static open(moveTimeout: number): PipeOwner | undefined {
    if (IS_WINDOWS) return undefined;
    let folder: string | undefined;
    try {
      folder = mkdtempSync(join(tmpdir(), 'prsi-sim-'));
      execFileSync('mkfifo', ['in', 'out'], { cwd: folder, stdio: 'ignore' });
      return new PipeOwner(join(folder, 'in'), join(folder, 'out'), moveTimeout);
    } catch {
      return undefined;
    } finally {
      if (folder) rmSync(folder, { recursive: true, force: true });
    }
  }

  private constructor(inPath: string, outPath: string, moveTimeout: number) {
    // A pipe opens without waiting only in this order: a reader that does not block, a writer, any other.
    const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;
    const firstReaders = [inPath, outPath].map((path) => openSync(path, O_RDONLY | O_NONBLOCK));
    this.ends = {
      input: openSync(inPath, O_WRONLY | O_NONBLOCK),
      waker: openSync(outPath, O_WRONLY | O_NONBLOCK),
      output: openSync(outPath, O_RDONLY),
      inputState: new Int32Array(new SharedArrayBuffer(4)),
      deadline: new Float64Array(new SharedArrayBuffer(8)),
    };
    this.stdio = [openSync(inPath, O_RDONLY), openSync(outPath, O_WRONLY)];
    for (const descriptor of firstReaders) closeSync(descriptor);
    this.keepTime(Math.min(moveTimeout || MAX_SLEEP_SECONDS, MAX_SLEEP_SECONDS));
  }

  attach(): void {
    for (const descriptor of this.stdio) closeSync(descriptor);
  }

  wake(): void {
    tryWrite(this.ends.waker, WAKE_UP, 'latin1');
  }

  endInput(): void {
    const state = Atomics.compareExchange(this.ends.inputState, 0, OPEN, CLOSED);
    if (state === OPEN) closeSync(this.ends.input);
    if (state === IN_USE) setImmediate(() => this.endInput());
  }

  close(): void {
    clearTimeout(this.timer);
    this.endInput();
    for (const descriptor of [this.ends.waker, this.ends.output]) closeSync(descriptor);
  }

  /** It looks at least once within any move's limit, and so meets each deadline without being told of it. */
  private keepTime(period: number): void {
    const left = this.ends.deadline[0] - process.uptime();
    if (this.ends.deadline[0] > 0) this.wake();
    this.timer = setTimeout(() => this.keepTime(period), 1000 * (left > 0 ? Math.min(left, period) : period));
  }
}

export class PipeTransport implements Transport {
  private readonly buffer = Buffer.allocUnsafe(PIPE_BYTES);
  private readonly decoder = new StringDecoder();
  private readonly polling = new Polling();

  constructor(private readonly pipes: Pipes) {}

  write(text: string): boolean {
    const { input, inputState } = this.pipes;
    if (Atomics.compareExchange(inputState, 0, OPEN, IN_USE) !== OPEN) return false;
    this.polling.noteQuestion();
    const isWritten = tryWrite(input, text, 'utf8');
    Atomics.store(inputState, 0, OPEN);
    return isWritten;
  }

  read(seconds: number): string {
    const { deadline } = this.pipes;
    deadline[0] = process.uptime() + seconds;
    const output = this.polling.isDue ? this.readSoFar() : this.readBlocking();
    deadline[0] = 0;
    if (output !== '') this.polling.noteReply();
    return output;
  }

  readSoFar(): string {
    tryWrite(this.pipes.waker, WAKE_UP, 'latin1');
    return this.readBlocking();
  }

  private readBlocking(): string {
    const { buffer } = this;
    const size = readSync(this.pipes.output, buffer, 0, PIPE_BYTES, null);
    let kept = 0;
    for (let at = 0; at < size; at++) if (buffer[at] !== WAKE) buffer[kept++] = buffer[at];
    return kept === 0 ? '' : this.decoder.write(buffer.subarray(0, kept));
  }
}
