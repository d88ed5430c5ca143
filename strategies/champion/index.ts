import {
  defineStrategy,
  InputError,
  isPlay,
  type Move,
  namedSuit,
  playedCard,
  Rank,
  rankOf,
} from 'prsi-sim/core';
import { Inferences } from '../../src/network/inferences.js';
import { chanceOf } from '../../src/network/network.js';
import { Rater } from '../../src/network/rater.js';
import { mismatches, networkFor, openWeights } from '../../src/network/weights.js';
import { Search } from './search.js';

const isOver = (move: Move): boolean => isPlay(move) && rankOf(playedCard(move)) === Rank.Over;
const areAlike = (a: Move, b: Move): boolean =>
  a === b || (isOver(a) && isOver(b) && namedSuit(a) === namedSuit(b));

export default defineStrategy({
  name: 'champion',
  description:
    'A trained network that rates the table after each move. It often draws although it could play.',
  options: {
    search: {
      default: 0,
      min: 0,
      max: 100_000,
      integer: true,
      description: 'Look-aheads in sampled worlds for each decision.',
    },
    weights: { default: '', description: 'A file from prsi-sim train, in place of the shipped weights.' },
    anyRules: { default: false, description: 'Play that file also under rules that it was not trained for.' },
  },
  create({ rules, rng, options, weights }) {
    if (!(weights instanceof Uint8Array) || options.weights !== '') {
      throw new InputError(
        'give champion its weights one way: as a Uint8Array, in createPlayer(champion, { rules, rng, weights }).',
      );
    }
    const network = networkFor(weights, rules, options.anyRules);
    const rater = new Rater(network, rules);
    const inferences = new Inferences();
    const search = options.search > 0 ? new Search(network, rules, rng) : undefined;
    const isTrainedForOthers = mismatches(openWeights(weights), rules).length > 0;
    return {
      caveat: isTrainedForOthers ? 'plays weights that were trained for other rules' : undefined,
      newGame: () => inferences.clear(),
      choose(view) {
        if (search === undefined) return rater.choose(view, inferences, rng);
        rater.list(view);
        if (rater.count === 1) return rater.moves[0];
        const best = rater.score(view, inferences);
        const settled = rater.settle(view, best, rng);
        return rater.moves[
          settled === best ? search.run(view, rater, inferences, options.search, false) : settled
        ];
      },
      analyse(view) {
        // It may be asked about positions in any order.
        inferences.clear();
        rater.list(view);
        rater.score(view, inferences);
        search?.run(view, rater, inferences, options.search, true);
        return view.legalMoves().map((move) => {
          const at = rater.moves.findIndex((listed) => areAlike(listed, move));
          return { move, chance: search ? search.chances[at] : chanceOf(rater.scores[at]) };
        });
      },
    };
  },
});
