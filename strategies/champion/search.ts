import { Game, type Rng, type Rules, type View } from 'prsi-sim/core';
import { Inferences } from '../../src/network/inferences.js';
import { chanceOf, type Network } from '../../src/network/network.js';
import { Rater } from '../../src/network/rater.js';
import { MAX_MOVES } from '../../src/network/shape.js';

/** A look-ahead ends at the searcher's first choice after this many rounds. */
const ROUNDS = 2;
/** The network's own estimate counts as this many look-aheads, which keeps a small budget from doing harm. */
const TRUST = 30;
/** When choosing, a move that the network rates this far below the best is not worth a look. */
const HOPELESS = 0.06;

/** Plays each move a few turns on in sampled worlds, with the network in every seat and as the final judge. */
export class Search {
  /** The chance of winning after each of the root's moves. */
  readonly chances = new Float64Array(MAX_MOVES);
  private readonly candidates = new Int32Array(MAX_MOVES);
  private readonly world: Game;
  private readonly game: Game;
  private readonly rater: Rater;
  private readonly inferences = new Inferences();
  private readonly rng: Rng;

  constructor(network: Network, rules: Rules, rng: Rng) {
    this.world = new Game(rules);
    this.game = new Game(rules);
    this.rater = new Rater(network, rules);
    this.rng = rng;
  }

  /** Spends `budget` look-aheads on the moves that `root` has scored. Returns the index of the best. */
  run(view: View, root: Rater, inferences: Inferences, budget: number, ratesAll: boolean): number {
    const { chances, candidates } = this;
    let highest = 0;
    for (let at = 0; at < root.count; at++) {
      chances[at] = chanceOf(root.scores[at]);
      highest = Math.max(highest, chances[at]);
    }
    let count = 0;
    for (let at = 0; at < root.count; at++)
      if (ratesAll || chances[at] >= highest - HOPELESS) candidates[count++] = at;
    const worlds = count === 1 && !ratesAll ? 0 : Math.ceil(budget / count);
    for (let seen = 1; seen <= worlds; seen++) {
      // Every move meets the same cards, so that luck cancels out of the comparison.
      view.sample(this.world, this.rng);
      for (let next = 0; next < count; next++) {
        const at = candidates[next];
        chances[at] += (this.lookAhead(root.moves[at], inferences) - chances[at]) / (TRUST + seen);
      }
    }
    let best = candidates[0];
    for (let next = 1; next < count; next++)
      if (chances[candidates[next]] > chances[best]) best = candidates[next];
    return best;
  }

  private lookAhead(move: number, known: Inferences): number {
    const { game, rater, inferences } = this;
    game.copyFrom(this.world);
    inferences.branchFrom(known);
    const { seat, view } = game;
    const horizon = game.turns + ROUNDS * game.rules.players;
    const finished = this.finishers();
    game.playUnchecked(move);
    while (!game.over && this.finishers() === finished) {
      rater.list(view);
      const best = rater.count === 1 ? 0 : rater.score(view, inferences);
      if (rater.count > 1 && game.seat === seat && game.turns >= horizon) return chanceOf(rater.scores[best]);
      game.playUnchecked(rater.moves[best]);
    }
    return game.placeOf(seat) === finished + 1 ? 1 : 0;
  }

  private finishers(): number {
    let count = 0;
    for (let seat = 0; seat < this.game.rules.players; seat++) if (this.game.placeOf(seat) !== 0) count++;
    return count;
  }
}
