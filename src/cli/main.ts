#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError, Interrupted, RunError } from '../engine/input/errors.js';
import { lookAlikeIn } from '../engine/input/pasted.js';
import { printable } from '../report/printable.js';
import { createProgram, normalise } from './program.js';
import { warn } from './terminal.js';

function exitStatusOf(error: unknown): number {
  // Commander has already printed its message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof Interrupted) {
    warn('Interrupted.');
    return 130;
  }
  // Anything else is a bug of ours, and deserves its stack trace.
  if (!(error instanceof InputError || error instanceof RunError)) throw error;
  warn(`error: ${printable(error.message)}`);
  return error instanceof InputError ? 2 : 1;
}

/** Such a character is hard to see, and may be why the command was refused. */
function namePasted(typed: string[]): void {
  const at = typed.findIndex(lookAlikeIn);
  if (at >= 0)
    warn(
      `note: word ${at + 1} after prsi-sim has ${lookAlikeIn(typed[at])}. If it was pasted, type it again.`,
    );
}

// A file past the user's size limit should be a failed write, like a full disk, and not a kill.
process.on('SIGXFSZ', () => {});

const runsPluginsHere = (typed: string[]): boolean => typed.includes('--in-process') || typed[0] === 'play';

let words = process.argv.slice(2);
try {
  const program = await createProgram(words);
  words = normalise(program, words);
  // For good, so that a plugin's timer cannot end the command while it saves its result.
  if (runsPluginsHere(words)) (await import('../host/plugins/guard.js')).holdGuards();
  await program.parseAsync(words, { from: 'user' });
} catch (error) {
  process.exitCode = exitStatusOf(error);
  if (process.exitCode === 2) namePasted(process.argv.slice(2));
}
// A plugin's timer on this thread, or a connection to a Redis that has gone, would keep the command alive.
if (runsPluginsHere(words) || words[0] === 'worker') process.exit();
