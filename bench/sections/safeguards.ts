import { join } from 'node:path';
import { baselineMatch, millionTurnsPerSecond, scratchFolder } from '../command.js';
import { bestOf, type Section } from '../section.js';

const speedWith = (...flags: string[]): number =>
  millionTurnsPerSecond(baselineMatch(4e6, '--threads', '1', ...flags));

export default {
  title: 'the whole command, 4 million games on one thread',
  *measure() {
    const [value, bare] = bestOf(4, [
      () => speedWith('--checkpoint', join(scratchFolder(), 'checkpoint.json')),
      () => speedWith('--move-timeout', '0'),
    ]);
    const baseline = { name: '--move-timeout 0', value: bare };
    yield { name: 'watchdog and checkpoint', value, unit: 'M turns/s', baseline, target: '> 0.97' };
  },
} satisfies Section;
