import { fstatSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { RunError } from '../engine/input/errors.js';
import { reasonOf } from '../host/files/errors.js';
import { printable } from '../report/printable.js';

// A failed write is reported through its callback. Without a listener it would also crash the process.
process.stdout.on('error', () => {});
process.stderr.on('error', () => {});

export const isTerminal = (stream: NodeJS.WriteStream): boolean =>
  stream.isTTY === true && process.env.TERM !== 'dumb';

export const hasColour = (): boolean => isTerminal(process.stdout) && !process.env.NO_COLOR;

/** Results go to standard output. */
export async function print(text: string): Promise<void> {
  try {
    // For a file, Node's stream takes a short write for a whole one.
    if (fstatSync(1).isFile()) writeFileSync(1, text);
    else await promisify((done: (error?: Error | null) => void) => process.stdout.write(text, done))();
  } catch (error) {
    throw new RunError(`cannot write to standard output: ${reasonOf(error)}.`);
  }
}

/** A mistyped flag is quoted back, and may be the queue's URL. A URL among a strategy's options is left alone. */
const credentials = process.argv
  .flatMap((word) => /^\s*(?:-[^=]*=)?[\w+-]*(:\/\/.*@)/s.exec(word)?.[1] ?? [])
  .flatMap((text) => [text, JSON.stringify(text).slice(1, -1)]);

const withoutPasswords = (text: string): string =>
  credentials.reduce((masked, secret) => masked.replaceAll(secret, '://***@'), text);

/** Everything else goes to standard error. */
export function warn(line: string): void {
  process.stderr.write(`${withoutPasswords(line)}\n`);
}

export function warnOf({ warnings = [] }: { warnings?: string[] }): void {
  for (const warning of warnings) warn(`warning: ${printable(warning)}`);
}
