import { createRng } from '../engine/rng.js';
import type { Crew } from './crew.js';
import { Optimiser } from './learner.js';
import type { Plan } from './plan.js';

const CURVE_POINTS = 10;
const KEPT_SELVES = 5;
/** Adam's first steps are too long, because its moments start at zero. */
const WARM_UP_STEPS = 100;

/** The games won against each yardstick after a number of steps. */
export interface Test {
  steps: number;
  wins: number[];
}

/** All that a checkpoint needs. Arrays are in base 64. */
export interface TrainerState {
  steps: number;
  tests: Test[];
  weights: string;
  moments: string;
  selves: string[];
}

export interface Course {
  steps: number;
  rate: number;
  /** Games against each yardstick at each point of the curve. */
  testGames: number;
}

const bytesOf = (array: Float32Array | Int32Array): Buffer =>
  Buffer.from(array.buffer, array.byteOffset, array.byteLength);

/** Takes a run forward, one step or test at a time. */
export class Trainer {
  steps = 0;
  tests: Test[] = [];
  private selves: Float32Array[] = [];
  private readonly optimiser = new Optimiser();
  private readonly plan: Plan;
  private readonly course: Course;

  constructor(plan: Plan, course: Course, start: Float32Array | undefined) {
    this.plan = plan;
    this.course = course;
    if (start) this.weights.set(start);
    else this.optimiser.randomise(createRng(`${plan.seed}\nweights`));
  }

  get weights(): Float32Array {
    return this.optimiser.weights;
  }

  get isDone(): boolean {
    return this.tests.at(-1)?.steps === this.course.steps;
  }

  /** The state changes only once the games are in, so it can be saved whenever this is cut short. */
  async advance(crew: Pick<Crew, 'learn' | 'test'>): Promise<void> {
    const { steps, selves, course } = this;
    const stride = Math.ceil(course.steps / CURVE_POINTS);
    if ((steps % stride === 0 || steps === course.steps) && this.tests.at(-1)?.steps !== steps) {
      const wins: number[] = [];
      for (const at of this.plan.yardsticks.keys())
        wins.push(await crew.test(at, course.testGames, this.weights));
      this.tests.push({ steps, wins });
      if (this.plan.opponents.includes('past'))
        this.selves = [...selves, this.weights.slice()].slice(-KEPT_SELVES);
      return;
    }
    const gradients = await crew.learn(steps, this.weights, selves[steps % selves.length]);
    const pace = Math.min((steps + 1) / WARM_UP_STEPS, 1) * (1 - steps / course.steps);
    this.optimiser.step(gradients, course.rate * pace);
    this.steps++;
  }

  save(): TrainerState {
    return {
      steps: this.steps,
      tests: this.tests,
      weights: bytesOf(this.weights).toString('base64'),
      moments: bytesOf(this.optimiser.moments).toString('base64'),
      selves: this.selves.map((self) => bytesOf(self).toString('base64')),
    };
  }

  restore({ steps, tests, weights, moments, selves }: TrainerState): void {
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
}
