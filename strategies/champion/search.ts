import { Game, type Rng, type Rules, type View } from 'prsi-sim';
import { Judge } from './judge.js';
import { chanceOf, type Network } from './network.js';
import { Recall } from './recall.js';
import { MAX_MOVES } from './shape.js';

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
  private readonly contenders = new Int32Array(MAX_MOVES);
  private readonly world: Game;
  private readonly game: Game;
  private readonly judge: Judge;
  private readonly recall = new Recall();
  private readonly rng: Rng;

  constructor(network: Network, rules: Rules, rng: Rng) {
    this.world = new Game(rules);
    this.game = new Game(rules);
    this.judge = new Judge(network, rules);
    this.rng = rng;
  }

  /** Spends `budget` look-aheads on the moves that `root` has scored. Returns the index of the best. */
  run(view: View, root: Judge, recall: Recall, budget: number, ratesAll: boolean): number {
    const { chances, contenders } = this;
    let highest = 0;
    for (let at = 0; at < root.count; at++) {
      chances[at] = chanceOf(root.scores[at]);
      highest = Math.max(highest, chances[at]);
    }
    let count = 0;
    for (let at = 0; at < root.count; at++)
      if (ratesAll || chances[at] >= highest - HOPELESS) contenders[count++] = at;
    const worlds = count === 1 && !ratesAll ? 0 : Math.ceil(budget / count);
    for (let seen = 1; seen <= worlds; seen++) {
      // Every move meets the same cards, so that luck cancels out of the comparison.
      view.sample(this.world, this.rng);
      for (let next = 0; next < count; next++) {
        const at = contenders[next];
        chances[at] += (this.lookAhead(root.moves[at], recall) - chances[at]) / (TRUST + seen);
      }
    }
    let best = contenders[0];
    for (let next = 1; next < count; next++)
      if (chances[contenders[next]] > chances[best]) best = contenders[next];
    return best;
  }

  private lookAhead(move: number, known: Recall): number {
    const { game, judge, recall } = this;
    game.copyFrom(this.world);
    recall.branchFrom(known);
    const { seat, view } = game;
    const horizon = game.turns + ROUNDS * game.rules.players;
    const finished = this.finishers();
    game.playUnchecked(move);
    while (!game.over && this.finishers() === finished) {
      judge.list(view);
      const best = judge.count === 1 ? 0 : judge.score(view, recall);
      if (judge.count > 1 && game.seat === seat && game.turns >= horizon) return chanceOf(judge.scores[best]);
      game.playUnchecked(judge.moves[best]);
    }
    return game.placeOf(seat) === finished + 1 ? 1 : 0;
  }

  private finishers(): number {
    let count = 0;
    for (let seat = 0; seat < this.game.rules.players; seat++) if (this.game.placeOf(seat) !== 0) count++;
    return count;
  }
}
