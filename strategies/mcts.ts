import { defineStrategy } from 'prsi-sim/core';
import { greedyMove } from './lib/greedy.js';
import { isForced } from './lib/moves.js';
import { Root, SHARED_OPTIONS } from './lib/root.js';
import { Tree } from './lib/tree.js';

export default defineStrategy({
  name: 'mcts',
  description: 'Information-set tree search, with sequential halving at the root and greedy playouts.',
  options: {
    iterations: {
      default: 400,
      min: 1,
      max: 1_000_000,
      integer: true,
      description: 'Playouts for each decision.',
    },
    exploration: { default: 0.1, min: 0, max: 3, description: 'How readily the tree tries other moves.' },
    ...SHARED_OPTIONS,
  },
  create({ rules, rng, options }) {
    const tree = new Tree(options.iterations, options.exploration);
    const root = new Root(rules, rng, (game, seat, place) => tree.descend(game, seat, place));
    return {
      choose(view) {
        if (isForced(view)) return greedyMove(view);
        tree.clear();
        root.open(view, options.pass);
        // Sequential halving (Karnin, Koren and Somekh): equal budgets, and the worse half goes each round.
        const rounds = 32 - Math.clz32(root.count - 1);
        while (root.count > 1) {
          root.spend(view, Math.ceil(options.iterations / rounds));
          root.rank(options.trust);
          root.count = (root.count + 1) >> 1;
        }
        return root.moves[0];
      },
      analyse(view) {
        tree.clear();
        return root.estimate(view, options.iterations);
      },
    };
  },
});
