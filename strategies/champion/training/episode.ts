import { MAX_PLAYERS } from '../../../src/engine/rules.js';
import { chanceOf } from '../../../src/learn/logistic.js';
import { MAX_TURNS_EACH } from '../../../src/learn/train/student.js';
import type { Rater } from '../network/rater.js';
import { MAX_ACTIVE } from '../network/shape.js';
import type { LearningNetwork } from './networks.js';

/** How much of a target comes from later in the game rather than from the very next estimate. */
const LAMBDA = 0.65;
/** Each further choice costs a little. Otherwise putting off the end looks as good as winning, and training stalls. */
const DISCOUNT = 0.999;
const KEPT = MAX_TURNS_EACH * MAX_PLAYERS;

/** One seat's choices in one game, and the TD(λ) lesson that they give (Watkins's Q(λ), on afterstates). */
export class Episode {
  private readonly features = new Int32Array(KEPT * MAX_ACTIVE);
  private readonly counts = new Int32Array(KEPT);
  private readonly bestChances = new Float64Array(KEPT);
  private readonly strayed = new Uint8Array(KEPT);
  private length = 0;

  constructor(private readonly learner: LearningNetwork) {}

  clear(): void {
    this.length = 0;
  }

  record(rater: Rater, chosen: number, best: number): void {
    const slot = this.length++;
    const { lists } = this.learner;
    const start = chosen * MAX_ACTIVE;
    const count = rater.ends[chosen] - start;
    for (let at = 0; at < count; at++) this.features[slot * MAX_ACTIVE + at] = lists[start + at];
    this.counts[slot] = count;
    this.bestChances[slot] = chanceOf(rater.scores[best]);
    this.strayed[slot] = chosen === best ? 0 : 1;
  }

  /** `reward` is 1 for a win. An unfinished game is 0 for all, or both sides would learn to stall. */
  finish(reward: number): void {
    const { lists } = this.learner;
    let target = reward;
    for (let slot = this.length - 1; slot >= 0; slot--) {
      const count = this.counts[slot];
      for (let at = 0; at < count; at++) lists[at] = this.features[slot * MAX_ACTIVE + at];
      if (count > 0) this.learner.teach(count, target);
      // What followed an experiment says nothing about the best move.
      const carried = this.strayed[slot] === 1 ? 0 : LAMBDA;
      target = DISCOUNT * (carried * target + (1 - carried) * this.bestChances[slot]);
    }
  }
}
