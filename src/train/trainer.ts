import { createRng } from '../engine/rng.js';
import type { TrainingState } from '../formats/checkpoint.js';
import type { Recipe } from '../formats/results.js';
import { WEIGHTS } from '../network/shape.js';
import type { TrainingBatch } from './games.js';
import { Optimiser } from './learner.js';

/** The games between two changes of the weights. */
export const STEP_GAMES = 128;
const CURVE_POINTS = 10;
const KEPT_SELVES = 5;
/** Adam's first steps are too long, because its moments start at zero. */
const WARM_UP_STEPS = 100;

export interface TrainingPlan
  extends Pick<TrainingBatch, 'seed' | 'rules' | 'lineup'>,
    Pick<Recipe, 'games' | 'rate'> {
  /** Each gets an equal share of the games. */
  opponents: TrainingBatch['against'];
  /** The fixed opponents of the learning curve, as indices into the lineup. */
  yardsticks: number[];
  /** Games against each yardstick at each point of the curve. */
  testGames: number;
  start?: Float32Array;
}

/** Plays a thread's share of a batch, and gives the games that the learner won. */
export type PlayBatch = (batch: TrainingBatch) => Promise<{ wins: number }>;

const perWeight = (): SharedArrayBuffer => new SharedArrayBuffer(4 * WEIGHTS);

const bytesOf = (array: Float32Array | Int32Array): Buffer =>
  Buffer.from(array.buffer, array.byteOffset, array.byteLength);

/** Takes a run forward, one step or test at a time. */
export class Trainer {
  private steps = 0;
  tests: TrainingState['tests'] = [];
  private selves: Float32Array[] = [];
  private readonly optimiser = new Optimiser();
  private readonly lastStep: number;
  // Threads read and write these in place.
  private readonly sharedWeights = new Float32Array(perWeight());
  private readonly sharedPast = new Float32Array(perWeight());
  private readonly gradients: Int32Array[];

  constructor(
    private readonly plan: TrainingPlan,
    threads: number,
    private readonly playBatch: PlayBatch,
  ) {
    this.lastStep = plan.games / STEP_GAMES;
    this.gradients = Array.from({ length: Math.min(threads, STEP_GAMES) }, () => new Int32Array(perWeight()));
    if (plan.start) this.weights.set(plan.start);
    else this.optimiser.randomise(createRng(`${plan.seed}\nweights`));
  }

  get weights(): Float32Array {
    return this.optimiser.weights;
  }

  get played(): number {
    return this.steps * STEP_GAMES;
  }

  get isDone(): boolean {
    return this.tests.at(-1)?.steps === this.lastStep;
  }

  /** The state changes only once the games are in, so it can be saved whenever this is cut short. */
  async advance(): Promise<void> {
    const { steps, lastStep } = this;
    const isPoint = steps % Math.ceil(lastStep / CURVE_POINTS) === 0 || steps === lastStep;
    await (isPoint && this.tests.at(-1)?.steps !== steps ? this.test() : this.learn());
  }

  save(): TrainingState {
    return {
      steps: this.steps,
      tests: this.tests,
      weights: bytesOf(this.weights).toString('base64'),
      moments: bytesOf(this.optimiser.moments).toString('base64'),
      selves: this.selves.map((self) => bytesOf(self).toString('base64')),
    };
  }

  restore({ steps, tests, weights, moments, selves }: TrainingState): void {
    this.steps = steps;
    this.tests = tests;
    bytesOf(this.weights).write(weights, 'base64');
    bytesOf(this.optimiser.moments).write(moments, 'base64');
    this.selves = selves.map((text) => {
      const self = new Float32Array(this.weights.length);
      bytesOf(self).write(text, 'base64');
      return self;
    });
  }

  /** Every test plays the same deals. */
  private async test(): Promise<void> {
    const { yardsticks, testGames, opponents } = this.plan;
    const wins: number[] = [];
    for (const yardstick of yardsticks) wins.push(await this.play(0, Array(testGames).fill(yardstick), []));
    this.tests.push({ steps: this.steps, wins });
    if (opponents.includes('past')) this.selves = [...this.selves, this.weights.slice()].slice(-KEPT_SELVES);
  }

  private async learn(): Promise<void> {
    const { steps, selves, gradients } = this;
    const { opponents, rate } = this.plan;
    const { length } = opponents;
    // An opponent's games are neighbours, which keeps its weights in the processor's cache.
    const against = Array.from(
      { length: STEP_GAMES },
      (_, game) => opponents[Math.floor((game * length + (steps % length)) / STEP_GAMES)],
    );
    if (selves.length > 0) this.sharedPast.set(selves[steps % selves.length]);
    await this.play(steps * STEP_GAMES, against, gradients);
    const pace = Math.min((steps + 1) / WARM_UP_STEPS, 1) * (1 - steps / this.lastStep);
    this.optimiser.step(gradients, rate * pace);
    this.steps++;
  }

  private async play(
    first: number,
    against: TrainingBatch['against'],
    gradients: Int32Array[],
  ): Promise<number> {
    const { seed, rules, lineup } = this.plan;
    const weights = this.sharedWeights;
    const past = against.includes('past') ? this.sharedPast : undefined;
    const claimed = new Int32Array(new SharedArrayBuffer(4));
    weights.set(this.weights);
    const batch = { seed, rules, lineup, first, against, weights, past, claimed };
    const replies = await Promise.all(
      this.gradients.map((_, thread) => this.playBatch({ ...batch, gradient: gradients[thread] })),
    );
    return replies.reduce((sum, { wins }) => sum + wins, 0);
  }
}
