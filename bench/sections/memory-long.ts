import { baselineMatch, peakMegabytes } from '../command.js';
import type { Section } from '../section.js';

export default {
  title: 'peak resident memory of a long run, on two threads',
  isOptIn: true,
  *measure() {
    const [few, many] = [1e7, 1e8].map((games) => peakMegabytes(baselineMatch(games, '--threads', '2')));
    const baseline = { name: '10 million', value: few };
    yield { name: '100 million games', value: many, unit: 'MB', baseline, target: '≤ 1.1, and under 250 MB' };
  },
} satisfies Section;
