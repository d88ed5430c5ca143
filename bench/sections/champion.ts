import { paces } from '../pace.js';
import type { Section } from '../section.js';

export default {
  title: 'the cost of a game against greedy',
  async *measure() {
    const [champion, search] = await paces(
      { players: ['champion', 'greedy'] },
      { players: ['mcts', 'greedy'], kernel: false },
    );
    const baseline = { name: 'default mcts under --no-kernel', value: 1e6 / search.gamesPerSecond };
    yield {
      name: 'champion',
      value: 1e6 / champion.gamesPerSecond,
      unit: 'µs/game',
      baseline,
      target: '≤ 1',
    };
  },
} satisfies Section;
