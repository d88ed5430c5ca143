import { defineStrategy, isPlay, type Move, namedSuit, playedCard, Rank, rankOf } from 'prsi-sim';
import { Judge } from './judge.js';
import { chanceOf } from './network.js';
import { Recall } from './recall.js';
import { Search } from './search.js';
import { networkFor } from './shelf.js';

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
  create({ rules, rng, options }) {
    const network = networkFor(rules, options.weights, options.anyRules);
    const judge = new Judge(network, rules);
    const recall = new Recall();
    const search = options.search > 0 ? new Search(network, rules, rng) : undefined;
    return {
      newGame: () => recall.clear(),
      choose(view) {
        if (search === undefined) return judge.choose(view, recall, rng);
        judge.list(view);
        if (judge.count === 1) return judge.moves[0];
        const best = judge.score(view, recall);
        const settled = judge.settle(view, best, rng);
        return judge.moves[
          settled === best ? search.run(view, judge, recall, options.search, false) : settled
        ];
      },
      analyse(view) {
        // It may be asked about positions in any order.
        recall.clear();
        judge.list(view);
        judge.score(view, recall);
        search?.run(view, judge, recall, options.search, true);
        return view.legalMoves().map((move) => {
          const at = judge.moves.findIndex((listed) => areAlike(listed, move));
          return { move, chance: search ? search.chances[at] : chanceOf(judge.scores[at]) };
        });
      },
    };
  },
});
