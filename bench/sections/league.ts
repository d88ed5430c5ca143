import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { leagueCoverage, writeLeague } from '../league.js';
import type { Section } from '../section.js';

const RUNS = 400;
const COMMAND = fileURLToPath(new URL('../../src/cli/main.js', import.meta.url));
const TELL_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
const SIZES = [
  [20, 10],
  [20, 100],
  [200, 10],
];

/** The best of three. */
function cost(action: string, path: string): { seconds: number; megabytes: number } {
  const tries = [0, 1, 2].map(() => {
    const started = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [
      '--import',
      TELL_MEMORY,
      COMMAND,
      'league',
      action,
      '--league',
      path,
    ]);
    if (status !== 0) throw new Error(String(stderr));
    return { seconds: (performance.now() - started) / 1000, megabytes: Number(stderr) / 1024 };
  });
  return tries.sort((a, b) => a.seconds - b.seconds)[0];
}

export default {
  title: `a league's intervals in ${RUNS} drawn leagues, and its commands by size`,
  isOptIn: true,
  async *measure() {
    for (const [seats, games] of [
      [2, 2000],
      [2, 300],
      [3, 2000],
    ]) {
      for (const [figure, share] of Object.entries(
        leagueCoverage({ names: 4, versions: 3, games, seats }, RUNS),
      )) {
        const baseline = { name: 'the stated rate', value: 95 };
        yield { name: `${figure}, ${seats} seats, ${games} games`, value: 100 * share, unit: '%', baseline };
      }
    }
    for (const [names, versions] of SIZES) {
      const path = mkdtempSync(join(tmpdir(), 'prsi-sim-'));
      try {
        const size = `${names} names of ${versions}, ${await writeLeague(path, { names, versions, games: 240 })} tables`;
        for (const action of ['show', 'run']) {
          const { seconds, megabytes } = cost(action, path);
          yield {
            name: `${action}, ${size}, ${megabytes.toFixed(0)} MB`,
            value: seconds,
            unit: 's',
            baseline: { name: 'a second', value: 1 },
          };
        }
      } finally {
        rmSync(path, { recursive: true });
      }
    }
  },
} satisfies Section;
