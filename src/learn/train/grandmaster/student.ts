import { countCards, nthCard } from '../../../engine/cards.js';
import type { GameState } from '../../../engine/game-state.js';
import { type Move, play } from '../../../engine/moves.js';
import { Observer } from '../../../engine/observation.js';
import type { Rng } from '../../../engine/rng.js';
import type { View } from '../../../engine/view.js';
import { Network } from '../../network/network.js';
import { bestRated, forcedMove, NO_MOVE, networkMove } from '../../network/rater.js';
import type { Learner, LearnerPlayers, Student } from '../student.js';
import { Choices } from './choices.js';
import { LearningNetwork, OptimisedNetwork } from './networks.js';

/** The share of choices that are made at random, to find out what other moves are worth. */
const EXPLORATION = 0.04;
/** One game of self-play in so many starts with careless moves, so that it can judge the positions of weak players. */
const CARELESS_ONE_IN = 8;
const MAX_CARELESS_TURNS = 16;

class GrandmasterLearner implements Learner {
  private readonly network = new LearningNetwork();
  readonly gradient = this.network.gradient;
  private readonly past = new Network();
  private readonly choices = new Choices(this.network);
  private own = 0;
  private isSelfPlay = false;
  private carelessTurns = 0;

  constructor(private readonly rng: Rng) {}

  setWeights(played: Uint8Array, past: Uint8Array | undefined): void {
    this.network.rounded.set(played);
    if (past) this.past.rounded.set(past);
  }

  playersFor(): LearnerPlayers {
    const [observer, pastObserver] = [new Observer(), new Observer()];
    return {
      learning: { choose: (view) => this.learningMove(observer, view) },
      tested: { choose: (view) => networkMove(this.network, observer, view, this.rng) },
      past: { choose: (view) => networkMove(this.past, pastObserver, view, this.rng) },
    };
  }

  startGame(own: number, isSelfPlay: boolean): void {
    const { rng } = this;
    this.own = own;
    this.isSelfPlay = isSelfPlay;
    this.carelessTurns = isSelfPlay && rng.below(CARELESS_ONE_IN) === 0 ? rng.below(MAX_CARELESS_TURNS) : 0;
    this.choices.clear();
  }

  learnFrom(game: GameState): void {
    const isGivenUp = game.winner < 0 && !game.over;
    for (let seat = 0; seat < game.rules.players; seat++)
      this.choices.teach(seat, game.winner === seat ? 1 : 0, this.isSelfPlay && seat === this.own, isGivenUp);
  }

  /** Only its own seat experiments. In self-play that seat then meets the real player, and learns its true chances. */
  private learningMove(observer: Observer, view: View): Move {
    const { network, rng } = this;
    const forced = forcedMove(view);
    if (forced !== NO_MOVE) return forced;
    if (view.turns < this.carelessTurns)
      return play(nthCard(view.playable, rng.below(countCards(view.playable))), rng.below(4));
    const count = network.rate(observer.observe(view));
    const meant = bestRated(network, count, rng, view);
    const made = view.seat === this.own && rng.fraction() < EXPLORATION ? rng.below(count) : meant;
    this.choices.record(view.seat, made, meant);
    return network.moveAt(made);
  }
}

export const grandmaster: Student = {
  stepGames: 512,
  optimiser: () => new OptimisedNetwork(),
  learner: (rng) => new GrandmasterLearner(rng),
};
