import type { Move, Rng, Rules, View } from 'prsi-sim/core';
import { chanceOf } from '../../src/learn/logistic.js';
import { type Guide, LookAhead, searchPlan, UNRATED } from '../lib/look-ahead.js';
import { Inferences } from './network/inferences.js';
import type { Network } from './network/network.js';
import { Rater } from './network/rater.js';

/** Looks ahead with the champion's network. `known` follows the real game. */
export class Search implements Guide {
  chance = UNRATED;
  /** The chance of winning after each of the root's moves. */
  readonly chances: Float64Array;
  private readonly lookAhead: LookAhead;
  private readonly rater: Rater;
  private readonly inferences = new Inferences();

  constructor(
    network: Network,
    private readonly known: Inferences,
    rules: Rules,
    rng: Rng,
    budget: number,
  ) {
    this.lookAhead = new LookAhead(rules, rng, searchPlan(budget));
    this.chances = this.lookAhead.chances;
    this.rater = new Rater(network, rules);
  }

  /** Searches the moves that `root` has scored. Returns the index of the best. */
  improve(view: View, root: Rater, ratesAll: boolean): number {
    this.lookAhead.moves.set(root.moves);
    for (let at = 0; at < root.count; at++) this.chances[at] = chanceOf(root.scores[at]);
    return this.lookAhead.improve(view, this, root.count, ratesAll);
  }

  enter(): void {
    this.inferences.branchFrom(this.known);
  }

  choose(view: View): Move {
    const { rater } = this;
    rater.list(view);
    const best = rater.count === 1 ? 0 : rater.score(view, this.inferences);
    this.chance = rater.count === 1 ? UNRATED : chanceOf(rater.scores[best]);
    return rater.moves[best];
  }
}
