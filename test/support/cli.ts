import { spawn, spawnSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { split } from 'shlex';
import { expect, onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
export const CLI = join(ROOT, 'dist/src/cli/main.js');

/** A folder outside any project, with these files in it, that goes when the test ends. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'prsi-sim-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Makes a folder the working one until the test ends, so that the library reads paths as a command there would. */
export function workIn(folder) {
  const before = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  return folder;
}

/** Starts the real command. `line` is what follows `prsi-sim`, as text or as words. */
export function start(line, { cwd = ROOT, env = {}, input = '', cli = CLI, node = [] } = {}) {
  const words = typeof line === 'string' ? split(line) : line;
  const child = spawn(process.execPath, [...node, cli, ...words], {
    cwd,
    env: { ...process.env, PRSI_SIM_QUEUE: '', ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {});
  if (input !== null) child.stdin.end(input);
  onTestFinished(() => void child.kill('SIGKILL'));
  const done = new Promise((resolve) => child.on('close', (status) => resolve({ status, ...output })));
  return { child, output, done };
}

export const run = (line, options) => start(line, options).done;

/** The result of a command that must succeed. */
export async function runJson(line, options) {
  const { status, stdout, stderr } = await run(`${line} --json`, options);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** A result without the parts that may differ between runs. */
export const timeless = (result) =>
  JSON.parse(JSON.stringify(result, (key, value) => (key === 'timing' ? undefined : value)));

/** Whether a program's tests skip: in the quick tier, or if it is missing. Where all are required, that fails. */
export function lacks(program, versionWord = '--version') {
  if (process.env.MODE === 'quick') return true;
  const isMissing = spawnSync(program, [versionWord]).status !== 0;
  if (isMissing && process.env.PRSI_SIM_REQUIRE_TOOLS)
    throw new Error(`${program} is required, and is missing`);
  if (isMissing) console.warn(`Skipping the tests that need ${program}, which is not on the PATH.`);
  return isMissing;
}

/** The content of every file in a folder, to see that none has changed. */
export const contentsOf = (folder = '.') =>
  Object.fromEntries(
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => [name, readFileSync(join(folder, name), 'latin1')]),
  );

/** The error of a run that is aborted once it has played that many games. */
export function abortAt(games, experiment, options) {
  const stopper = new AbortController();
  const onProgress = (progress) => progress.games >= games && stopper.abort();
  return experiment({ ...options, signal: stopper.signal, onProgress }).catch((error) => error);
}
