import type { Rng } from '../engine/rng.js';
import { chanceOf, Network } from '../network/network.js';
import * as shape from '../network/shape.js';

const GRADIENT_AT = shape.WEIGHTS_AT + 4 * shape.WEIGHTS;

/** A network that adds up what its games teach. Each thread has one. */
export class Learner extends Network {
  readonly gradient = this.blocks(1);

  constructor() {
    super(2);
  }

  /** Notes that the first `count` features of the lists should have been rated `target`. The loss is cross-entropy. */
  teach(count: number, target: number): void {
    const error = target - chanceOf(this.evaluate(0, count));
    this.arithmetic.backward(shape.LISTS_AT, shape.LISTS_AT + 4 * count, error, GRADIENT_AT);
  }
}

/** The one true copy of the weights, and the optimiser that moves them. */
export class Optimiser extends Network {
  /** Adam's running means of the gradient and of its square. */
  readonly moments = this.blocks(2, 2);
  private readonly gradient = this.blocks(1);
  private readonly inbox = this.blocks(4);

  constructor() {
    super(5);
  }

  randomise(rng: Rng): void {
    const fill = (from: number, to: number, reach: number): void => {
      for (let at = from; at < to; at++) this.weights[at] = (2 * rng.fraction() - 1) * reach;
    };
    fill(shape.SECOND, shape.SECOND_BIAS, 0.2);
    fill(shape.OUTPUT, shape.OUTPUT_BIAS, 0.3);
    fill(shape.FIRST, shape.WEIGHTS, 0.05);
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
