// Whole runs of the command, each in a fresh process.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
export const CLI = join(ROOT, 'dist/src/cli/main.js');
const PEAK_REPORTER = new URL('./report-peak.js', import.meta.url).href;

/** Some `NODE_*` variables slow down every start, which would flatter a ratio. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_')));

export function runNode(args: string[]): { output: string; seconds: number } {
  const started = performance.now();
  const output = execFileSync(process.execPath, args, { cwd: ROOT, env, encoding: 'utf8', stdio: 'pipe' });
  return { output, seconds: (performance.now() - started) / 1000 };
}

/** The arguments for a match of `ace-first` against `random`. */
export function baselineMatch(games: number, ...flags: string[]): string[] {
  return [CLI, ...`--a ace-first --b random --seed 1 --json --games ${games}`.split(' '), ...flags];
}

/** Over the whole process, start-up included. */
export function millionTurnsPerSecond(match: string[]): number {
  const { output, seconds } = runNode(match);
  const { games, turns } = JSON.parse(output);
  return (games * turns.mean) / seconds / 1e6;
}

export function peakMegabytes(match: string[]): number {
  return Number(
    runNode(['--import', PEAK_REPORTER, ...match])
      .output.trim()
      .split('\n')
      .at(-1),
  );
}

const SCRATCH = mkdtempSync(join(tmpdir(), 'prsi-bench-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));

/** A new folder, which is removed when the benchmark ends. */
export const scratchFolder = (): string => mkdtempSync(join(SCRATCH, 'run-'));
