import { createRng } from '../../engine/rng.js';
import type { TrainingState } from '../../formats/checkpoint.js';
import { FAULT_KINDS } from '../../formats/constants.js';
import type { Recipe } from '../../formats/results.js';
import type { Forfeited, TrainingBatch, TrainingReply } from './games.js';
import { bytesOf, type Optimiser } from './student.js';
import { STUDENTS } from './students.js';

const CURVE_POINTS = 10;
/** A forfeit can cost a batch all over again, so a test is played in several. */
const TEST_BATCH = 500;
const KEPT_SELVES = 5;
/** Adam's first steps are too long, because its moments start at zero. */
const WARM_UP_STEPS = 100;

export interface TrainingPlan
  extends Pick<TrainingBatch, 'trainee' | 'seed' | 'rules' | 'lineup'>,
    Pick<Recipe, 'games' | 'rate'> {
  /** Each gets an equal share of the games. */
  opponents: TrainingBatch['against'];
  /** The fixed opponents of the learning curve, as indices into the lineup. */
  yardsticks: number[];
  /** Games against each yardstick at each point of the curve. */
  testGames: number;
  start?: Float32Array;
  /** Whether an opponent's fault costs it only that game. */
  isForfeiting: boolean;
}

/** Plays a thread's share of a batch. If the thread is lost in a game that is forfeited, it gives that game. */
export type PlayBatch = (batch: TrainingBatch) => Promise<TrainingReply | { lost: Forfeited }>;

/** Takes a run forward, one step or test at a time. */
export class Trainer {
  private steps = 0;
  testGames: number;
  tests: TrainingState['tests'] = [];
  /** By index into the lineup: the games that it forfeited, for each kind of fault. */
  faults: number[][];
  private selves: Buffer[] = [];
  private readonly optimiser: Optimiser;
  private readonly stepGames: number;
  private readonly lastStep: number;
  // Threads read and write these in place.
  private readonly sharedWeights: Uint8Array;
  private readonly sharedPast: Uint8Array;
  private readonly gradients: Int32Array[];

  constructor(
    private readonly plan: TrainingPlan,
    threads: number,
    private readonly playBatch: PlayBatch,
  ) {
    this.testGames = plan.testGames;
    this.faults = plan.lineup.map(() => FAULT_KINDS.map(() => 0));
    const student = STUDENTS[plan.trainee];
    this.optimiser = student.optimiser();
    this.stepGames = student.stepGames;
    this.lastStep = plan.games / this.stepGames;
    const sized = ({ byteLength }: ArrayBufferView): SharedArrayBuffer => new SharedArrayBuffer(byteLength);
    this.sharedWeights = new Uint8Array(sized(this.optimiser.played()));
    this.sharedPast = new Uint8Array(sized(this.sharedWeights));
    this.gradients = Array.from(
      { length: Math.min(threads, this.stepGames) },
      () => new Int32Array(sized(this.weights)),
    );
    if (plan.start) this.weights.set(plan.start);
    else this.optimiser.randomise(createRng(`${plan.seed}\nweights`));
  }

  get weights(): Float32Array {
    return this.optimiser.weights;
  }

  get played(): number {
    return this.steps * this.stepGames;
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
      testGames: this.testGames,
      tests: this.tests,
      ...(this.plan.isForfeiting && { faults: this.faults }),
      weights: bytesOf(this.weights).toString('base64'),
      moments: bytesOf(this.optimiser.moments).toString('base64'),
      selves: this.selves.map((self) => self.toString('base64')),
    };
  }

  restore({ steps, testGames, tests, faults = this.faults, weights, moments, selves }: TrainingState): void {
    this.steps = steps;
    this.testGames = testGames;
    this.tests = tests;
    this.faults = faults;
    bytesOf(this.weights).write(weights, 'base64');
    // Each of the two moments starts in its own half, however many weights were stored.
    const [stored, own] = [Buffer.from(moments, 'base64'), bytesOf(this.optimiser.moments)];
    stored.copy(own, 0, 0, stored.length / 2);
    stored.copy(own, own.length / 2, stored.length / 2);
    this.selves = selves.map((text) => Buffer.from(text, 'base64'));
  }

  /** Every test plays the same deals. */
  private async test(): Promise<void> {
    const { yardsticks, opponents } = this.plan;
    const replies: TrainingReply[] = [];
    const wins = yardsticks.map(() => 0);
    for (const [at, yardstick] of yardsticks.entries()) {
      for (let first = 0; first < this.testGames; first += TEST_BATCH) {
        const against = Array(Math.min(TEST_BATCH, this.testGames - first)).fill(yardstick);
        const reply = await this.play(first, against, []);
        wins[at] += reply.wins;
        replies.push(reply);
      }
    }
    this.tests.push({ steps: this.steps, wins });
    for (const reply of replies) this.countFaults(reply);
    if (opponents.includes('past'))
      this.selves = [...this.selves, Buffer.from(this.optimiser.played())].slice(-KEPT_SELVES);
  }

  private async learn(): Promise<void> {
    const { steps, stepGames, selves, gradients } = this;
    const { opponents, rate } = this.plan;
    const { length } = opponents;
    // An opponent's games are neighbours, which keeps its weights in the processor's cache.
    const against = Array.from(
      { length: stepGames },
      (_, game) => opponents[Math.floor((game * length + (steps % length)) / stepGames)],
    );
    if (selves.length > 0) this.sharedPast.set(selves[steps % selves.length]);
    this.countFaults(await this.play(steps * stepGames, against, gradients));
    const pace = Math.min((steps + 1) / WARM_UP_STEPS, 1) * (1 - steps / this.lastStep);
    this.optimiser.step(gradients, rate * pace);
    this.steps++;
  }

  private countFaults({ forfeits }: TrainingReply): void {
    for (const { player, kind } of forfeits) this.faults[player][FAULT_KINDS.indexOf(kind)]++;
  }

  /** A lost thread takes its sums with it, so the batch is then played again without that game. */
  private async play(
    first: number,
    against: TrainingBatch['against'],
    gradients: Int32Array[],
  ): Promise<TrainingReply> {
    const { trainee, seed, rules, lineup, isForfeiting } = this.plan;
    const weights = this.sharedWeights;
    const past = against.includes('past') ? this.sharedPast : undefined;
    const forfeits: Forfeited[] | undefined = isForfeiting ? [] : undefined;
    weights.set(this.optimiser.played());
    for (;;) {
      const claimed = new Int32Array(new SharedArrayBuffer(4));
      const batch = { trainee, seed, rules, lineup, first, against, weights, past, claimed, forfeits };
      const replies = await Promise.all(
        this.gradients.map((_, thread) => this.playBatch({ ...batch, gradient: gradients[thread] })),
      );
      if (replies.every((reply) => 'wins' in reply))
        return {
          wins: replies.reduce((sum, { wins }) => sum + wins, 0),
          forfeits: replies.flatMap((reply) => reply.forfeits),
        };
      for (const reply of replies) if ('lost' in reply) forfeits?.push(reply.lost);
    }
  }
}
