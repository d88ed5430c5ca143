import { pacesBothWays } from '../pace.js';
import type { Section } from '../section.js';

export default {
  title: 'the cost of a game of greedy against default mcts',
  async *measure() {
    const [[search, plain], [greedy]] = await pacesBothWays(
      { players: ['greedy', 'mcts'] },
      { players: ['greedy', 'greedy'] },
    );
    const baseline = { name: 'greedy against greedy', value: 1e6 / greedy.gamesPerSecond };
    const [value, withoutKernel] = [search, plain].map((pace) => 1e6 / pace.gamesPerSecond);
    yield { name: 'mcts', value, unit: 'µs/game', baseline, withoutKernel, target: '≤ 2,000' };
  },
} satisfies Section;
