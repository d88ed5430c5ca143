import { execFileSync, execSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT, scratchFolder } from '../command.js';
import type { Section } from '../section.js';

/** The last release that kept the games in TypeScript. */
const BASELINE = '6720eb8';
const ROUNDS = 4;
const TARGETS: Record<string, string> = { vector: '≥ 2', Tables: '≥ 2' };

function builtBaseline(): string {
  const folder = scratchFolder();
  execFileSync('tar', ['-x'], {
    cwd: folder,
    input: execSync(`git archive ${BASELINE}`, { cwd: ROOT, maxBuffer: 2 ** 30 }),
  });
  execSync('npm ci', { cwd: folder, stdio: 'ignore' });
  return folder;
}

function pacesIn(root: string): Record<string, number> {
  const env = {
    ...process.env,
    PRSI_SIM: join(root, 'dist/src/cli/main.js'),
    PYTHONPATH: join(root, 'python'),
  };
  return JSON.parse(execFileSync('python3', [join(ROOT, 'bench/environment.py')], { env, encoding: 'utf8' }));
}

export default {
  title: `Python's 2,048 games on one thread, beside ${BASELINE} (needs the git history, and python3 with Gymnasium)`,
  isOptIn: true,
  *measure() {
    const roots = [ROOT, builtBaseline()];
    const rounds = Array.from({ length: ROUNDS }, () => roots.map(pacesIn));
    const best = (side: number, name: string): number =>
      Math.max(...rounds.map((round) => round[side][name]));
    for (const name of Object.keys(rounds[0][0])) {
      const like = name in rounds[0][1] ? name : 'vector';
      const baseline = { name: `${like} of ${BASELINE}`, value: best(1, like) };
      yield { name, value: best(0, name), unit: 'steps/s', baseline, target: TARGETS[name] };
    }
  },
} satisfies Section;
