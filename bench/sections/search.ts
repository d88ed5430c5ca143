import { paces } from '../pace.js';
import type { Section } from '../section.js';

export default {
  title: 'the cost of a game of greedy against default mcts',
  async *measure() {
    const [search, greedy] = await paces({ players: ['greedy', 'mcts'] }, { players: ['greedy', 'greedy'] });
    const baseline = { name: 'greedy against greedy', value: 1e6 / greedy.gamesPerSecond };
    yield { name: 'mcts', value: 1e6 / search.gamesPerSecond, unit: 'µs/game', baseline, target: '≤ 2,000' };
  },
} satisfies Section;
