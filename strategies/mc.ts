import { defineStrategy } from 'prsi-sim/core';
import { greedyMove } from './lib/greedy.js';
import { isForced } from './lib/moves.js';
import { playOut, Root, SHARED_OPTIONS } from './lib/root.js';

export default defineStrategy({
  name: 'mc',
  description: 'Flat Monte Carlo: tries every move equally often on sampled worlds, with greedy playouts.',
  options: {
    playouts: {
      default: 400,
      min: 1,
      max: 1_000_000,
      integer: true,
      description: 'Playouts for each decision.',
    },
    ...SHARED_OPTIONS,
  },
  create({ rules, rng, options }) {
    const root = new Root(rules, rng, playOut);
    return {
      choose(view) {
        if (isForced(view)) return greedyMove(view);
        root.open(view, options.pass);
        if (root.count > 1) root.spend(view, options.playouts);
        root.rank(options.trust);
        return root.moves[0];
      },
      analyse: (view) => root.estimate(view, options.playouts),
    };
  },
});
