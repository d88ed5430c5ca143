import type { RunState, SavedRun } from '../formats/checkpoint.js';
import { Interrupted } from '../input/errors.js';
import type { Executor, LocalExecutor } from './executor.js';
import type { RunPlan } from './plan.js';
import type { Timing } from './result.js';

/** An experiment under way: whether it has been stopped, and what its checkpoint keeps. */
export class Run {
  private readonly stopper = new AbortController();
  private saved: SavedRun | undefined;
  private state: (() => RunState) | undefined;

  constructor(
    readonly plan: RunPlan,
    readonly local: LocalExecutor,
    /** Where batches go: the queue, or else `local`. */
    readonly executor: Executor,
  ) {
    plan.signal?.addEventListener('abort', this.interrupt);
    if (plan.signal?.aborted) this.interrupt();
  }

  /** Fires, with the cause as its reason, when the experiment should wind up with what it has. */
  get signal(): AbortSignal {
    return this.stopper.signal;
  }

  get timing(): Timing {
    const seconds = (this.saved?.seconds ?? 0) + (performance.now() - this.plan.started) / 1000;
    return { seconds: Number(seconds.toFixed(3)), threads: this.executor.threads };
  }

  stop(reason: unknown): void {
    this.stopper.abort(reason);
  }

  /** The state that this very run left in the checkpoint, if any. `identity` is all that decides its result, but the seed. */
  resume<State extends RunState>(identity: Record<string, unknown>): State | undefined {
    this.saved = this.plan.checkpoint?.resume({ ...identity, seed: this.plan.seed });
    return this.saved?.state as State | undefined;
  }

  /** From now on, the checkpoint holds what `state` gives. */
  keep(state: () => RunState): void {
    this.state = state;
  }

  async save(): Promise<void> {
    if (this.state) await this.plan.checkpoint?.save(this.state(), this.timing.seconds);
  }

  /** A checkpoint that cannot be saved stops the run, whose result so far can still be delivered. */
  async saveIfDue(): Promise<void> {
    if (this.plan.checkpoint?.isDue) await this.save().catch((error) => this.stop(error));
  }

  async end(): Promise<void> {
    this.plan.signal?.removeEventListener('abort', this.interrupt);
    await this.save().catch((error) => this.stop(error));
  }

  private readonly interrupt = (): void => this.stop(new Interrupted());
}
