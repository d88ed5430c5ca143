import { defineStrategy } from 'prsi-sim/core';
import { chanceOf } from '../../src/learn/logistic.js';
import { checkTrainedFor, givenWeights, WEIGHTS_OPTIONS } from '../../src/learn/weights.js';
import { SEARCH_OPTION } from '../lib/look-ahead.js';
import { areAlike } from '../lib/moves.js';
import { Inferences } from './network/inferences.js';
import { Rater } from './network/rater.js';
import { checkPlayable, openWeights } from './network/weights.js';
import { Search } from './search.js';

export default defineStrategy({
  name: 'champion',
  description:
    'A trained network that rates the position after each move. It often draws although it could play.',
  options: {
    search: {
      ...SEARCH_OPTION,
      description: `${SEARCH_OPTION.description} Against greedy they gain nothing.`,
    },
    ...WEIGHTS_OPTIONS,
  },
  create({ rules, rng, options, weights }) {
    const bytes = givenWeights('champion', weights, options.weights);
    checkPlayable(rules);
    const trained = openWeights(bytes);
    const caveat = checkTrainedFor(trained, rules, options.anyRules);
    const { network } = trained;
    const rater = new Rater(network, rules);
    const inferences = new Inferences();
    const search =
      options.search > 0 ? new Search(network, inferences, rules, rng, options.search) : undefined;
    return {
      caveat,
      newGame: () => inferences.clear(),
      choose(view) {
        if (search === undefined) return rater.choose(view, inferences, rng);
        rater.list(view);
        if (rater.count === 1) return rater.moves[0];
        const best = rater.score(view, inferences);
        const settled = rater.settle(view, best, rng);
        return rater.moves[settled === best ? search.improve(view, rater, false) : settled];
      },
      analyse(view) {
        // It may be asked about positions in any order.
        inferences.clear();
        rater.list(view);
        rater.score(view, inferences);
        search?.improve(view, rater, true);
        return view.legalMoves().map((move) => {
          const at = rater.moves.findIndex((listed) => areAlike(view, listed, move));
          return { move, chance: search ? search.chances[at] : chanceOf(rater.scores[at]) };
        });
      },
    };
  },
});
