import { PRESETS } from '../../src/engine/rules.js';
import { paces } from '../pace.js';
import type { Section } from '../section.js';

export default {
  title: 'the cost of a game, beside the same game of champion',
  async *measure() {
    for (const preset of ['standard', 'pub'] as const) {
      for (const opponent of ['greedy', 'itself']) {
        const [own, champion] = await paces(
          ...['grandmaster', 'champion'].map((name) => ({
            players: [name, opponent === 'itself' ? name : opponent],
            rules: PRESETS[preset].rules,
          })),
        );
        const baseline = { name: 'champion', value: 1e6 / champion.gamesPerSecond };
        yield {
          name: `${preset}, ${opponent}`,
          value: 1e6 / own.gamesPerSecond,
          unit: 'µs/game',
          baseline,
          target: '≤ 5',
        };
      }
    }
  },
} satisfies Section;
