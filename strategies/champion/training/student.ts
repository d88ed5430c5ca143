import type { GameState } from '../../../src/engine/game-state.js';
import type { Move } from '../../../src/engine/moves.js';
import type { Rng } from '../../../src/engine/rng.js';
import { MAX_PLAYERS, type Rules } from '../../../src/engine/rules.js';
import type { View } from '../../../src/engine/view.js';
import {
  bytesOf,
  type Learner,
  type LearnerPlayers,
  type Student,
} from '../../../src/learn/train/student.js';
import type { Player } from '../../../src/strategy/contract.js';
import { Inferences } from '../network/inferences.js';
import { Network } from '../network/network.js';
import { Rater } from '../network/rater.js';
import { Episode } from './episode.js';
import { LearningNetwork, OptimisedNetwork } from './networks.js';

/** The share of choices that are made at random, to find out what other moves are worth. */
const EXPLORATION = 0.03;

class ChampionLearner implements Learner {
  private readonly network = new LearningNetwork();
  readonly gradient = this.network.gradient;
  private readonly past = new Network();
  private readonly episodes = Array.from({ length: MAX_PLAYERS }, () => new Episode(this.network));
  private readonly inferences = new Inferences();

  constructor(private readonly rng: Rng) {}

  setWeights(played: Uint8Array, past: Uint8Array | undefined): void {
    bytesOf(this.network.weights).set(played);
    if (past) bytesOf(this.past.weights).set(past);
  }

  playersFor(rules: Rules): LearnerPlayers {
    const rater = new Rater(this.network, rules);
    const playing = (by: Rater): Player => ({ choose: (view) => by.choose(view, this.inferences, this.rng) });
    return {
      learning: { choose: (view) => this.explore(rater, view) },
      tested: playing(rater),
      past: playing(new Rater(this.past, rules)),
    };
  }

  startGame(): void {
    this.inferences.clear();
    for (const episode of this.episodes) episode.clear();
  }

  learnFrom(game: GameState): void {
    for (let seat = 0; seat < game.rules.players; seat++)
      this.episodes[seat].finish(game.winner === seat ? 1 : 0);
  }

  private explore(rater: Rater, view: View): Move {
    const { rng } = this;
    rater.list(view);
    if (rater.count === 1) return rater.moves[0];
    const best = rater.score(view, this.inferences);
    const chosen = rng.fraction() < EXPLORATION ? rng.below(rater.count) : rater.settle(view, best, rng);
    this.episodes[view.seat].record(rater, chosen, best);
    return rater.moves[chosen];
  }
}

export const champion: Student = {
  stepGames: 128,
  optimiser: () => new OptimisedNetwork(),
  learner: (rng) => new ChampionLearner(rng),
};
