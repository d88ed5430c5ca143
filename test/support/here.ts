import { stripVTControlCharacters } from 'node:util';
import { InputError, RunError } from 'prsi-sim';
import { split } from 'shlex';
import { expect, vi } from 'vitest';
import { createProgram, normalise } from '../../dist/src/cli/program.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Like `run`, but in this process, which saves starting one. One at a time, because it borrows the streams. */
export async function runHere(line, { cwd = process.cwd(), isPipeClosed = false } = {}) {
  const words = typeof line === 'string' ? split(line) : line;
  const before = process.cwd();
  const output = { stdout: '', stderr: '' };
  const spies = Object.keys(output).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text, done) => {
      output[name] += stripVTControlCharacters(text);
      done?.(
        isPipeClosed && name === 'stdout' ? Object.assign(new Error('EPIPE'), { code: 'EPIPE' }) : undefined,
      );
      return true;
    }),
  );
  const listeners = SIGNALS.map((name) => process.listeners(name));
  process.chdir(cwd);
  try {
    const program = await createProgram(words);
    await program.parseAsync(normalise(program, words), { from: 'user' });
    return { status: process.exitCode ?? 0, ...output };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof RunError)) throw error;
    const status = error instanceof InputError ? 2 : 1;
    return { status, stdout: output.stdout, stderr: `${output.stderr}error: ${error.message}\n` };
  } finally {
    process.chdir(before);
    process.exitCode = undefined;
    // An interrupted command waits for a second Ctrl-C, to exit at once.
    for (const [at, name] of SIGNALS.entries())
      for (const one of process.listeners(name)) if (!listeners[at].includes(one)) process.off(name, one);
    for (const spy of spies) spy.mockRestore();
  }
}

export async function runJsonHere(line, options) {
  const { status, stdout, stderr } = await runHere(`${line} --json`, options);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** The message with which a line is refused. */
export async function refusalOf(line) {
  const { status, stderr } = await runHere(line);
  expect(status).toBe(2);
  return stderr.replace(/^error: /, '').trimEnd();
}
