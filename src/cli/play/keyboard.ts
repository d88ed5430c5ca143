import { createInterface } from 'node:readline';
import wrapAnsi from 'wrap-ansi';
import { InputError, Interrupted, type RunError } from '../../engine/input/errors.js';
import { print } from '../terminal.js';
import type { Console } from './person.js';

const WIDTH = 80;
const MAX_LINE_BYTES = 2 ** 20;

/** Standard input and output as the game's console. The terminal's own line editing is left on. */
export class Keyboard implements Console {
  readonly isInteractive = process.stdin.isTTY === true;
  private readonly reader = createInterface({
    input: process.stdin,
    terminal: false,
    crlfDelay: Number.POSITIVE_INFINITY,
  });
  private readonly lines = this.reader[Symbol.asyncIterator]();
  private failure: RunError | undefined;
  private written: Promise<void> = Promise.resolve();

  constructor() {
    let sinceLine = 0;
    process.stdin.on('data', (chunk: Buffer) => {
      sinceLine = chunk.includes(10) ? 0 : sinceLine + chunk.length;
      if (sinceLine > MAX_LINE_BYTES)
        process.stdin.destroy(new InputError('a line of input is longer than 1 MB.'));
    });
  }

  tell(...lines: string[]): void {
    this.write(
      lines.map((line) => `${wrapAnsi(line, WIDTH, { hard: true, trim: !/^[ *]/.test(line) })}\n`).join(''),
    );
  }

  async ask(prompt: string): Promise<string | undefined> {
    // Ctrl-C is caught only here, so that it still kills a bot that has hung.
    let onInterrupt = (): void => {};
    const interrupted = new Promise<never>((_, reject) => {
      onInterrupt = () => reject(new Interrupted());
    });
    process.on('SIGINT', onInterrupt);
    let line: string | undefined;
    try {
      this.write(prompt);
      line = await Promise.race([
        interrupted,
        this.flush().then(async () => (await this.lines.next()).value),
      ]);
      return line;
    } finally {
      process.off('SIGINT', onInterrupt);
      // Nothing has echoed the end of the line.
      if (line === undefined || !this.isInteractive) this.write('\n');
    }
  }

  async close(): Promise<void> {
    this.reader.close();
    process.stdin.destroy();
    await this.flush();
  }

  private write(text: string): void {
    this.written = print(text).catch((error) => {
      this.failure ??= error;
    });
  }

  private async flush(): Promise<void> {
    await this.written;
    if (this.failure) throw this.failure;
  }
}
