import { readBounds } from '../../src/experiments/match/sequential.js';
import type { Section } from '../section.js';
import { falseVerdicts } from '../trials.js';

const TESTS = 3000;
/** About as for two different baselines, and for a bot against a small change of itself. */
const UNTIED = [0.3, 0.03];

export default {
  title: `false verdicts of the default sequential test, in ${TESTS} tests at each bound`,
  isOptIn: true,
  async *measure() {
    const bounds = readBounds({});
    for (const untied of UNTIED) {
      for (const bound of ['elo0', 'elo1'] as const) {
        yield {
          name: `${bounds[bound]} Elo, ${100 * untied}% untied`,
          value: 100 * (await falseVerdicts(bounds, bound, untied, TESTS)),
          unit: '%',
          baseline: { name: 'the stated rate', value: 5 },
          target: '≤ 1, give or take 0.16',
        };
      }
    }
  },
} satisfies Section;
