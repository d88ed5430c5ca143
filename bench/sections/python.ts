import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT, runNode } from '../command.js';
import { builtRelease } from '../release.js';
import type { Section } from '../section.js';

const BOT = 'exec:python3 examples/bot.py';
const GAMES = 5000;

/** Over a whole match, start-up included. */
function matchPace(root: string): number {
  const flags = ['--a', BOT, '--b', BOT, ...`--games ${GAMES} --seed 1 --threads 1 --json`.split(' ')];
  const { output, seconds } = runNode([join(root, 'dist/src/cli/main.js'), ...flags]);
  return (GAMES * JSON.parse(output).turns.mean) / seconds;
}

/** In a process of its own, because the release sets flags of V8. */
function warmPace(root: string): number {
  const script = `const { paces } = await import(process.argv[1]);
    console.log((await paces({ players: [process.argv[2], process.argv[2]] }))[0].turnsPerSecond);`;
  const module = pathToFileURL(join(root, 'dist/bench/pace.js')).href;
  return Number(runNode(['--input-type=module', '--eval', script, module, BOT]).output);
}

export default {
  title:
    'examples/bot.py against itself, on one thread, beside the first release; medians (needs python3 and git)',
  isOptIn: true,
  *measure() {
    const release = builtRelease();
    if (!release) {
      console.log("  This checkout lacks the release's commit. Run `git fetch --unshallow` first.");
      return;
    }
    for (const [name, pace, rounds] of [
      [`a match of ${GAMES} games`, matchPace, 3],
      ['the fastest warm batch', warmPace, 5],
    ] as const) {
      const pairs = Array.from({ length: rounds }, () => [pace(ROOT), pace(release)]);
      const [now, then] = [0, 1].map(
        (side) => pairs.map((pair) => pair[side]).sort((a, b) => a - b)[rounds >> 1],
      );
      yield {
        name,
        value: now,
        unit: 'moves/s',
        baseline: { name: 'the release', value: then },
        target: '≥ 3',
      };
    }
  },
} satisfies Section;
