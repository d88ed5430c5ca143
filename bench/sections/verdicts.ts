import { readBounds } from '../../src/experiments/match/sequential.js';
import type { Section } from '../section.js';
import { falseVerdicts } from '../trials.js';

const TESTS = 3000;
/** The untied deals are about as for two different baselines, and for a bot against a small change of itself. */
const TABLES = [
  { seats: 2, margin: 2, untied: 0.3 },
  { seats: 2, margin: 2, untied: 0.03 },
  { seats: 3, margin: 1, untied: 0.6 },
  { seats: 4, margin: 2, untied: 0.3 },
  { seats: 6, margin: 1, untied: 0.05 },
];

export default {
  title: `false verdicts of the default sequential test, in ${TESTS} tests at each bound`,
  isOptIn: true,
  async *measure() {
    const bounds = readBounds({});
    for (const { untied, ...table } of TABLES) {
      for (const bound of ['elo0', 'elo1'] as const) {
        yield {
          name: `${table.seats} players, ${bounds[bound]} Elo, ${100 * untied}% untied`,
          value: 100 * (await falseVerdicts(bounds, bound, untied, TESTS, table)),
          unit: '%',
          baseline: { name: 'the stated rate', value: 5 },
          target: '≤ 1, give or take 0.16',
        };
      }
    }
  },
} satisfies Section;
