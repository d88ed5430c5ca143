import { countWins, createRng, Game } from 'prsi-sim/core';
import { playOut } from '../../strategies/lib/root.js';
import { paces } from '../pace.js';
import { bestOf, type Section } from '../section.js';

const OPENINGS = 500;
const WORLDS = 200;

export default {
  title:
    "countWins for the first move, beside view.sample and greedy's moves in TypeScript, on the main thread",
  async *measure() {
    const [game, world, rng] = [new Game(), new Game(), createRng('1')];
    const perSecond = (tryMove: (move: number) => void) => (): number => {
      const started = performance.now();
      for (let opening = 0; opening < OPENINGS; opening++) tryMove(game.deal('1', opening).legalMoves()[0]);
      return (1000 * OPENINGS * WORLDS) / (performance.now() - started);
    };
    const [value, withoutKernel] = bestOf(10, [
      perSecond((move) => countWins(game.view, [move], { worlds: WORLDS, rng })),
      perSecond((move) => {
        for (let sample = 0; sample < WORLDS; sample++) {
          game.view.sample(world, rng);
          world.playUnchecked(move);
          playOut(world, 0, 1);
        }
      }),
    ]);
    const [greedy] = await paces({ players: ['greedy', 'greedy'] });
    const baseline = { name: 'games of greedy against greedy', value: greedy.gamesPerSecond };
    yield { name: 'sample and play out', value, unit: 'playouts/s', baseline, withoutKernel };
  },
} satisfies Section;
