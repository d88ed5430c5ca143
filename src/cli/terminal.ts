import { reasonOf } from '../files/errors.js';
import { RunError } from '../input/errors.js';

// Bound now, because standard output is diverted while a strategy runs on this thread.
const writeOut = process.stdout.write.bind(process.stdout);
const writeError = process.stderr.write.bind(process.stderr);

// A failed write is reported through its callback. Without a listener it would also crash the process.
process.stdout.on('error', () => {});
process.stderr.on('error', () => {});

export const isTerminal = (stream: NodeJS.WriteStream): boolean =>
  stream.isTTY === true && process.env.TERM !== 'dumb';

export const hasColour = (): boolean => isTerminal(process.stdout) && !process.env.NO_COLOR;

/** Results go to standard output. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    writeOut(text, (error) =>
      error ? reject(new RunError(`cannot write to standard output: ${reasonOf(error)}.`)) : resolve(),
    );
  });
}

/** A mistyped flag is quoted back, and may hold the queue's password. */
const withoutPasswords = (text: string): string => text.replace(/(:\/\/)[^\n]*@/g, '$1***@');

/** Everything else goes to standard error. */
export function warn(line: string): void {
  writeError(`${withoutPasswords(line)}\n`);
}
