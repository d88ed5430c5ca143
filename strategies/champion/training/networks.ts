import type { Rng } from '../../../src/engine/rng.js';
import { chanceOf } from '../../../src/learn/logistic.js';
import { bytesOf, fillAtRandom, type Optimiser } from '../../../src/learn/train/student.js';
import { Network } from '../network/network.js';
import * as shape from '../network/shape.js';

/** A network that adds up what its games teach. Each thread has one. */
export class LearningNetwork extends Network {
  readonly gradient = this.blocks(1);

  constructor() {
    super(2);
  }

  /** Notes that the first `count` features of the lists should have been rated `target`. The loss is cross-entropy. */
  teach(count: number, target: number): void {
    const error = target - chanceOf(this.evaluate(0, count));
    this.arithmetic.backward(shape.LISTS_AT, shape.LISTS_AT + 4 * count, error);
  }
}

export class OptimisedNetwork extends Network implements Optimiser {
  readonly moments = this.blocks(2, 2);
  private readonly gradient = this.blocks(1);
  private readonly inbox = this.blocks(4);

  constructor() {
    super(5);
  }

  played(): Uint8Array {
    return bytesOf(this.weights);
  }

  randomise(rng: Rng): void {
    fillAtRandom(this.weights, shape.SECOND, shape.SECOND_BIAS, 0.2, rng);
    fillAtRandom(this.weights, shape.OUTPUT, shape.OUTPUT_BIAS, 0.3, rng);
    fillAtRandom(this.weights, shape.FIRST, shape.WEIGHTS, 0.05, rng);
  }

  step([first, ...others]: Int32Array[], rate: number): void {
    this.gradient.set(first);
    for (const gradient of others) {
      this.inbox.set(gradient);
      this.arithmetic.gather();
    }
    this.arithmetic.adam(rate);
  }
}
