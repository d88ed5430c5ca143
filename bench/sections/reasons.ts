import { resolveRules } from '../../src/engine/rules.js';
import { costlyMoves } from '../reasons.js';
import type { Section } from '../section.js';

const MOVES = 200;

export default {
  title: `how many of ${MOVES} costly moves of greedy get a specific reason`,
  async *measure() {
    for (const preset of ['standard', 'pub', 'faraon'] as const) {
      let value = 0;
      for await (const [, { reasons }] of costlyMoves(resolveRules({}, preset), 'reasons', MOVES))
        if (reasons[0].kind !== 'long-term') value++;
      yield { name: preset, value, unit: 'moves', baseline: { name: 'all', value: MOVES }, target: '≥ 0.8' };
    }
  },
} satisfies Section;
