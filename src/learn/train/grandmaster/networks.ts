import type { Rng } from '../../../engine/rng.js';
import * as at from '../../network/layout.js';
import { Network } from '../../network/network.js';
import { fillAtRandom, type Optimiser } from '../student.js';

/** Each step shrinks the weights by this share of the rate, so that a rare feature does not keep what luck taught it. */
const WEIGHT_DECAY = 0.05;

/** A network that adds up what its games teach. Each thread has one. */
export class LearningNetwork extends Network {
  readonly gradient = this.block(at.GRADIENT);

  constructor() {
    super(at.LEARNING_BYTES);
  }

  /** Keeps the rating with that index as the game's choice with that number. */
  keep(choice: number, index: number): void {
    this.call.keepChoice(choice, index);
  }

  /** Notes how far each head's chance for that choice should rise. */
  teach(choice: number, playing: number, judging: number, ending: number): void {
    this.call.teach(choice, playing, judging, ending);
  }
}

export class OptimisedNetwork extends Network implements Optimiser {
  readonly moments = this.block(at.MOMENTS, 2);
  private readonly gradient = this.block(at.GRADIENT);
  private readonly inbox = this.block(at.INBOX);

  constructor() {
    super(at.OPTIMISING_BYTES);
  }

  played(): Uint8Array {
    this.call.roundWeights();
    return this.rounded;
  }

  /** The stacks start alike, so that they agree on what the first layer's units mean. */
  randomise(rng: Rng): void {
    const { weights } = this;
    fillAtRandom(weights, at.SECOND, at.THIRD - at.NARROW, 0.2, rng);
    fillAtRandom(weights, at.THIRD, at.OUTPUT - at.NARROW, 0.35, rng);
    fillAtRandom(weights, at.OUTPUT, at.OUTPUT + at.NARROW * at.HEADS, 0.3, rng);
    for (let stack = 1; stack < at.STACKS; stack++) weights.copyWithin(stack * at.STACK, 0, at.STACK);
    // A training that never meets the further rules leaves their inputs without effect.
    fillAtRandom(weights, at.FIRST, at.FIRST + at.FURTHER_FEATURE * at.WIDE, 0.03, rng);
  }

  step([first, ...others]: Int32Array[], rate: number): void {
    this.gradient.set(first);
    for (const gradient of others) {
      this.inbox.set(gradient);
      this.call.gather();
    }
    this.call.adam(rate, WEIGHT_DECAY);
  }
}
