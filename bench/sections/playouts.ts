import { createRng, Game } from 'prsi-sim';
import { playOut } from '../../strategies/lib/root.js';
import { paces } from '../pace.js';
import { bestOf, type Section } from '../section.js';

const OPENINGS = 500;
const WORLDS = 100;

export default {
  title: 'greedy playouts from the first turn, each on a newly sampled world, on the main thread',
  async *measure() {
    const [game, world, rng] = [new Game(), new Game(), createRng('1')];
    const playoutsPerSecond = (): number => {
      const started = performance.now();
      for (let opening = 0; opening < OPENINGS; opening++) {
        game.deal('1', opening);
        for (let sample = 0; sample < WORLDS; sample++) {
          game.view.sample(world, rng);
          playOut(world, 0, 1);
        }
      }
      return (1000 * OPENINGS * WORLDS) / (performance.now() - started);
    };
    const [value] = bestOf(10, [playoutsPerSecond]);
    const [greedy] = await paces({ players: ['greedy', 'greedy'] });
    const baseline = { name: 'games of greedy against greedy', value: greedy.gamesPerSecond };
    yield { name: 'sample and play out', value, unit: 'playouts/s', baseline };
  },
} satisfies Section;
