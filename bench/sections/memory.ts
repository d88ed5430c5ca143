import { baselineMatch, peakMegabytes } from '../command.js';
import type { Section } from '../section.js';

export default {
  title: 'peak resident memory of the command, on two threads',
  *measure() {
    const [few, many] = [1e6, 1e7].map((games) => peakMegabytes(baselineMatch(games, '--threads', '2')));
    yield { name: '10 million games', value: many, unit: 'MB', baseline: { name: '1 million', value: few } };
  },
} satisfies Section;
