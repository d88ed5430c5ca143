import { defineStrategy } from 'prsi-sim/core';
import { openWeights } from '../../src/learn/network/weights.js';
import { checkTrainedFor, givenWeights, WEIGHTS_OPTIONS } from '../../src/learn/weights.js';
import { SEARCH_OPTION } from '../lib/look-ahead.js';
import { Grandmaster, TOP_LEVEL } from './player.js';

export default defineStrategy({
  name: 'grandmaster',
  description: 'The strongest player: a trained network that plays any rules, and knows its chances.',
  options: {
    level: {
      default: TOP_LEVEL,
      min: 1,
      max: TOP_LEVEL,
      integer: true,
      description: 'From a beginner to its full strength.',
    },
    brisk: { default: false, description: 'Among nearly equal moves, prefer those that end the game.' },
    endgame: {
      default: 1,
      min: 0,
      max: 100,
      integer: true,
      description: 'Under recycle=flip, the rounds to look ahead once no card is hidden.',
    },
    search: { ...SEARCH_OPTION, description: `${SEARCH_OPTION.description} Against greedy they do harm.` },
    ...WEIGHTS_OPTIONS,
  },
  create({ rules, rng, options, weights }) {
    const trained = openWeights(givenWeights('grandmaster', weights, options.weights));
    return new Grandmaster(
      trained.network,
      rules,
      rng,
      options,
      checkTrainedFor(trained, rules, options.anyRules),
    );
  },
});
