import { spawn } from 'node:child_process';
import { join } from 'shlex';
import { onTestFinished, vi } from 'vitest';
import { CLI } from './cli.js';

/** Waits until `check` stops throwing. */
export const eventually = (check) => vi.waitFor(check, { timeout: 300_000, interval: 10 });

/** Starts a line of shell in which `prsi` is the command, for redirections and terminals. */
export function startShell(line, { cwd, env = {}, terminal = false } = {}) {
  const command = line.replace('prsi', `exec ${join([process.execPath, CLI])}`);
  const [program, ...words] = terminal
    ? ['script', '--quiet', '--return', '--command', `stty cols 100 rows 30; ${command}`, '/dev/null']
    : ['sh', '-c', command];
  const child = spawn(program, words, {
    cwd,
    env: { ...process.env, SHELL: '/bin/sh', TERM: 'xterm', NO_COLOR: '', PRSI_SIM_QUEUE: '', ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  onTestFinished(() => void child.kill('SIGKILL'));
  const done = new Promise((resolve) => child.on('close', (status) => resolve({ status, ...output })));
  return { child, output, done };
}
