// The champion with one habit switched off: it makes its best move among those that are left.
import {
  countCards,
  defineStrategy,
  isPlay,
  type Move,
  playedCard,
  Rank,
  rankOf,
  rankSet,
  type View,
} from 'prsi-sim';
import { Inferences } from '../../strategies/champion/network/inferences.js';
import { Rater } from '../../strategies/champion/network/rater.js';
import { openWeights } from '../../strategies/champion/network/weights.js';
import { shippedWeights } from '../../strategies/champion/shipped.js';

const isPending = (view: View): boolean => view.owed > 0 || view.stopped;
const plays = (move: Move, rank: Rank): boolean => isPlay(move) && rankOf(playedCard(move)) === rank;
const canPlay = (view: View, rank: Rank): boolean => (view.playable & rankSet(rank)) !== 0;

/** Whether a move is still allowed without the habit. */
const ALLOWS = {
  nothing: (): boolean => true,
  drawing: (view: View, move: Move): boolean => isPending(view) || isPlay(move),
  'drawing-late': (view: View, move: Move): boolean =>
    isPending(view) || isPlay(move) || countCards(view.hand) > 2,
  yielding: (view: View, move: Move): boolean => !isPending(view) || isPlay(move),
  'saving-sevens': (view: View, move: Move): boolean =>
    isPending(view) || !canPlay(view, Rank.Seven) || plays(move, Rank.Seven),
  'saving-aces': (view: View, move: Move): boolean =>
    isPending(view) || !canPlay(view, Rank.Ace) || plays(move, Rank.Ace),
  'saving-overs': (view: View, move: Move): boolean =>
    isPlay(move) || (view.playable & ~rankSet(Rank.Over)) !== 0,
  'early-overs': (view: View, move: Move): boolean =>
    !plays(move, Rank.Over) || (view.playable & ~rankSet(Rank.Over)) === 0,
};

export type Habit = keyof typeof ALLOWS;

export default defineStrategy({
  name: 'champion-without',
  options: { habit: { default: 'nothing', choices: Object.keys(ALLOWS) as Habit[] } },
  create({ rules, rng, options }) {
    const rater = new Rater(openWeights(shippedWeights(rules)).network, rules);
    const inferences = new Inferences();
    const allows = ALLOWS[options.habit];
    return {
      newGame: () => inferences.clear(),
      choose(view) {
        rater.list(view);
        if (rater.count === 1) return rater.moves[0];
        const allowed = rater.moves.subarray(0, rater.count).filter((move) => allows(view, move));
        rater.moves.set(allowed);
        rater.count = allowed.length;
        return rater.moves[rater.settle(view, rater.score(view, inferences), rng)];
      },
    };
  },
});
