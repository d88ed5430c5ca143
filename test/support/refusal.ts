import { InputError } from 'prsi-sim';
import { split } from 'shlex';
import { expect } from 'vitest';
import { createProgram } from '../../dist/src/cli/program.js';

/** The message with which the real parser and command refuse a line. An `InputError` is exit status 2. */
export async function refusalOf(line) {
  const words = split(line);
  const program = await createProgram(words);
  const error = await program.parseAsync(words, { from: 'user' }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}
