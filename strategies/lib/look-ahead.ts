// The search of the trained players: each move is played a few turns on in sampled worlds, with the network in every
// seat and as the final judge.
import { Game, type Move, type Rng, type Rules, type View } from 'prsi-sim/core';
import { MAX_MOVES } from './moves.js';

export interface SearchPlan {
  /** Look-aheads for a decision, shared among its moves. Each move gets at least one. */
  budget: number;
  /** A look-ahead ends at the searcher's first choice after this many rounds. */
  rounds: number;
  /** The network's own estimate counts as this many look-aheads, which keeps a small budget from doing harm. */
  trust: number;
  /** When choosing, a move that the network rates this far below the best is not worth a look. */
  hopeless: number;
}

/** For the option `search`. */
export const searchPlan = (budget: number): SearchPlan => ({ budget, rounds: 2, trust: 30, hopeless: 0.06 });

export const SEARCH_OPTION = {
  default: 0,
  min: 0,
  max: 100_000,
  integer: true,
  description:
    'Look-aheads for each decision. They suppose an opponent who plays like itself, and help against one.',
} as const;

/** What a `Guide` gives as the chance of a move that it did not have to rate. */
export const UNRATED = -1;

/** A network, as a look-ahead needs it. */
export interface Guide {
  /** Takes what it knows of the real game into a world that was just sampled from it. */
  enter(world: View): void;
  choose(view: View): Move;
  /** That of its latest move, or `UNRATED`. */
  readonly chance: number;
}

export class LookAhead {
  /** The caller fills these with the moves and the network's chances. `improve` corrects the chances. */
  readonly moves = new Int32Array(MAX_MOVES);
  readonly chances = new Float64Array(MAX_MOVES);
  private readonly candidates = new Int32Array(MAX_MOVES);
  private readonly world: Game;
  private readonly game: Game;

  constructor(
    rules: Rules,
    private readonly rng: Rng,
    private readonly plan: SearchPlan,
  ) {
    this.world = new Game(rules);
    this.game = new Game(rules);
  }

  /** Spends the budget on the first `moveCount` moves. Returns the index of the best. */
  improve(view: View, guide: Guide, moveCount: number, ratesAll: boolean): number {
    const { chances, candidates } = this;
    const { budget, trust, hopeless } = this.plan;
    let highest = 0;
    for (let at = 0; at < moveCount; at++) highest = Math.max(highest, chances[at]);
    let count = 0;
    for (let at = 0; at < moveCount; at++)
      if (ratesAll || chances[at] >= highest - hopeless) candidates[count++] = at;
    const worlds = count === 1 && !ratesAll ? 0 : Math.ceil(budget / count);
    for (let seen = 1; seen <= worlds; seen++) {
      // Every move meets the same cards, so that luck cancels out of the comparison.
      view.sample(this.world, this.rng);
      for (let next = 0; next < count; next++) {
        const at = candidates[next];
        chances[at] += (this.playOn(this.moves[at], guide) - chances[at]) / (trust + seen);
      }
    }
    let best = candidates[0];
    for (let next = 1; next < count; next++)
      if (chances[candidates[next]] > chances[best]) best = candidates[next];
    return best;
  }

  private playOn(move: Move, guide: Guide): number {
    const { game } = this;
    game.copyFrom(this.world);
    const { seat, view } = game;
    guide.enter(view);
    const horizon = game.turns + this.plan.rounds * game.rules.players;
    const finished = this.finishers();
    game.playUnchecked(move);
    while (!game.over && this.finishers() === finished) {
      const next = guide.choose(view);
      if (guide.chance !== UNRATED && game.seat === seat && game.turns >= horizon) return guide.chance;
      game.playUnchecked(next);
    }
    return game.placeOf(seat) === finished + 1 ? 1 : 0;
  }

  private finishers(): number {
    let count = 0;
    for (let seat = 0; seat < this.game.rules.players; seat++) if (this.game.placeOf(seat) !== 0) count++;
    return count;
  }
}
