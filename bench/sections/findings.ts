import { sharesOf, TRIALS } from '../findings.js';
import type { Section } from '../section.js';

const RUNS = 500;
const PLANTED_RUNS = 50;

export default {
  title: `how often a report claims a finding, in ${RUNS} runs between equals and ${PLANTED_RUNS} with a planted difference`,
  isOptIn: true,
  async *measure() {
    for (const [name, trial] of Object.entries(TRIALS)) {
      const byChance = await sharesOf(trial, RUNS, false);
      const planted = await sharesOf(trial, PLANTED_RUNS, true);
      for (const sentence of Object.keys(trial.sentences)) {
        const figure = { name: `${name}: ${sentence}`, unit: '%' };
        yield {
          ...figure,
          value: 100 * byChance[sentence],
          baseline: { name: 'the most for equals', value: 5 },
          target: '≤ 1, give or take 0.38',
        };
        yield {
          ...figure,
          value: 100 * planted[sentence],
          baseline: { name: 'all planted', value: 100 },
          target: '≥ 0.8',
        };
      }
    }
  },
} satisfies Section;
