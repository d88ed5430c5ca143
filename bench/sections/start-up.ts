import { baselineMatch, runNode } from '../command.js';
import { bestOf, type Section } from '../section.js';

export default {
  title: 'the whole command, with no NODE_* variables',
  *measure() {
    const runsPerSecond = [baselineMatch(1000), ['-e', '0']].map((args) => () => 1 / runNode(args).seconds);
    const [value, bare] = bestOf(8, runsPerSecond).map((rate) => 1000 / rate);
    yield {
      name: '1,000 games',
      value,
      unit: 'ms',
      baseline: { name: 'node -e 0', value: bare },
      target: '≤ 10',
    };
  },
} satisfies Section;
