import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, scratchFolder } from '../command.js';
import { pacesBothWays, turnsOf } from '../pace.js';
import type { Section } from '../section.js';

export default {
  title: 'strategies/greedy.ts copied out of the package, against itself',
  async *measure() {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'lib'));
    for (const name of ['greedy.ts', 'lib/greedy.ts'])
      copyFileSync(join(ROOT, 'strategies', name), join(folder, name));
    const file = join(folder, 'greedy.ts');
    const [copy, [, builtIn]] = await pacesBothWays(
      { players: [file, file] },
      { players: ['greedy', 'greedy'] },
    );
    const baseline = { name: 'the built-in under --no-kernel', value: builtIn.turnsPerSecond };
    yield { name: 'the copy', ...turnsOf(copy), baseline, target: '≥ 0.9' };
  },
} satisfies Section;
