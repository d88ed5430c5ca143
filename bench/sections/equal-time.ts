import { runMatch } from '../../src/experiments/match/match.js';
import { paces } from '../pace.js';
import type { Section } from '../section.js';

const GAMES = 40_000;
const MC_PLAYOUTS = 400;

export default {
  title: `mc, given the time of default mcts, against it: ${GAMES} games, seed equal-time`,
  isOptIn: true,
  async *measure() {
    const [flat, tree] = await paces(
      { players: [`mc:playouts=${MC_PLAYOUTS}`, 'greedy'] },
      { players: ['mcts', 'greedy'] },
    );
    const playouts = Math.round((MC_PLAYOUTS * flat.gamesPerSecond) / tree.gamesPerSecond);
    const { players } = await runMatch({
      players: [`mc:playouts=${playouts}`, 'mcts'],
      games: GAMES,
      seed: 'equal-time',
    });
    const [{ label, winRate, interval }] = players;
    const unit = `% (${interval.map((end) => (100 * end).toFixed(1)).join(' to ')}) `;
    yield { name: label, value: 100 * winRate, unit, baseline: { name: 'an even match', value: 50 } };
  },
} satisfies Section;
