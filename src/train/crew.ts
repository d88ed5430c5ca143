import { Piscina } from 'piscina';
import { RULE_SETTINGS } from '../engine/rules.js';
import { RunError } from '../files/errors.js';
import { messageOf } from '../input/errors.js';
import { WEIGHTS } from '../network/shape.js';
import { Children } from '../plugins/exec/children.js';
import { createOutputCounter } from '../plugins/output-cap.js';
import { setUpError } from '../run/fault-message.js';
import { watch } from '../run/threads/watchdog.js';
import { nameOf } from '../sim/recipe.js';
import { Trace } from '../sim/trace.js';
import { type Plan, STEP_GAMES } from './plan.js';
import type { Reply, Round, Setup } from './worker.js';

const perWeight = (): SharedArrayBuffer => new SharedArrayBuffer(4 * WEIGHTS);

/** The threads of a training run. They share out the games of one round at a time. */
export class Crew {
  private readonly setup: Setup;
  private readonly children = new Children();
  private readonly pool: Piscina;
  private readonly unwatchers: (() => void)[] = [];
  private fail: (error: Error) => void = () => {};

  constructor(plan: Plan, threads: number) {
    const slots = { length: Math.min(threads, STEP_GAMES) };
    this.setup = {
      plan,
      shared: { outputCounter: createOutputCounter(), childChannel: this.children.channelName },
      weights: new Float32Array(perWeight()),
      past: new Float32Array(perWeight()),
      claimed: new Int32Array(new SharedArrayBuffer(4)),
      gradients: Array.from(slots, () => new Int32Array(perWeight())),
      traces: Array.from(slots, () => Trace.allocate(RULE_SETTINGS.maxTurns.max)),
    };
    this.pool = new Piscina({
      filename: new URL('./worker.js', import.meta.url).href,
      minThreads: slots.length,
      maxThreads: slots.length,
      recordTiming: false,
      workerData: this.setup,
      execArgv: [],
    });
    this.pool.on('error', (error) => this.fail(new RunError(`a worker thread failed: ${messageOf(error)}`)));
    for (const memory of plan.moveTimeout > 0 ? this.setup.traces : []) {
      const trace = new Trace(memory);
      const onStall = (seconds: number): void => {
        const name = this.nameAt(trace.loading ?? trace.moment(1).round);
        this.fail(new RunError(`strategy ${name} took longer than ${seconds} s`));
      };
      this.unwatchers.push(watch(trace, plan.moveTimeout, onStall));
    }
  }

  /** Plays one step. The gradients are valid until the next round. */
  async learn(step: number, weights: Float32Array, past: Float32Array | undefined): Promise<Int32Array[]> {
    if (past) this.setup.past.set(past);
    await this.play({ step }, weights);
    return this.setup.gradients;
  }

  /** The games won against a yardstick. Every test plays the same deals. */
  test(yardstick: number, games: number, weights: Float32Array): Promise<number> {
    return this.play({ yardstick, games }, weights);
  }

  async close(): Promise<void> {
    for (const unwatch of this.unwatchers) unwatch();
    await this.children.close(() => this.pool.destroy());
  }

  private async play(round: Round, weights: Float32Array): Promise<number> {
    this.setup.weights.set(weights);
    this.setup.claimed[0] = 0;
    const replies = await new Promise<Reply[]>((resolve, reject) => {
      this.fail = reject;
      Promise.all(this.setup.gradients.map((_, slot) => this.pool.run({ round, slot }))).then(
        resolve,
        (error) => reject(new RunError(`a worker thread failed: ${messageOf(error)}`)),
      );
    });
    const fault = replies.find((reply) => reply.fault)?.fault;
    if (!fault) return replies.reduce((sum, { wins }) => sum + wins, 0);
    const name = this.nameAt(fault.opponent);
    if (!fault.position) throw setUpError(name, { ...fault, player: 0 });
    const lines = [`strategy ${name} ${fault.deed}`, fault.stackLine, `Position: ${fault.position}`];
    throw new RunError(lines.filter(Boolean).join('\n  '));
  }

  private nameAt(index: number): string {
    const { opponents, yardsticks } = this.setup.plan;
    return nameOf([...opponents, ...yardsticks][index]);
  }
}
