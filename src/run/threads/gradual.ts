import { setImmediate } from 'node:timers/promises';
import { RunError } from '../../engine/input/errors.js';
import type { Batch, Outcome } from '../../sim/batch.js';
import { playInKernel, suitsKernel } from '../../sim/kernel-batch.js';
import type { LocalExecutor } from '../executor.js';
import type { Reply, Task, TaskName } from '../tasks.js';
import type { BuiltInPlayer } from './built-ins.js';
import { isHarmless } from './harmless.js';
import type { ThreadPool } from './pool.js';

/** The play on the calling thread after which a run is worth starting threads for. */
const HERE_MILLISECONDS = 30;
/** How long the first thread stays alone, its start included. */
const ALONE_MILLISECONDS = 300;

/** Starts threads only as a run proves to need them, because each costs more than a short run does. */
export class GradualPool implements LocalExecutor {
  onRoom: (() => void) | undefined;
  private pool: Promise<ThreadPool> | undefined;
  private builtIns: BuiltInPlayer | undefined;
  /** Whether batches are still played on the calling thread. */
  private isHere = true;
  private spentHere = 0;
  private isClosed = false;

  /** With `isAlone`, batches that need a worker thread have only one at first. */
  constructor(
    readonly threads: number,
    private isAlone: boolean,
  ) {}

  get window(): number {
    return this.isHere || this.isAlone ? 1 : 2 * this.threads;
  }

  /** A thread that is starting needs this one to answer it now and then. */
  get batchMilliseconds(): number {
    return this.isHere && this.threads > 1 ? 5 : 50;
  }

  async run(batch: Batch): Promise<Outcome> {
    return this.staysHere([batch]) ? (await this.playHere([batch]))[0] : (await this.started()).run(batch);
  }

  async runBundle(batches: Batch[]): Promise<Outcome[]> {
    return this.staysHere(batches) ? this.playHere(batches) : (await this.started()).runBundle(batches);
  }

  async perform<Name extends TaskName>(task: Task<Name>): Promise<Reply<Name>> {
    return (await this.started()).perform(task);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await (await this.pool)?.close();
  }

  private staysHere(batches: Batch[]): boolean {
    if (this.isHere && !batches.every(isHarmless)) {
      this.isHere = false;
      setTimeout(() => this.widen(), ALONE_MILLISECONDS).unref();
    }
    return this.isHere;
  }

  private async playHere(batches: Batch[]): Promise<Outcome[]> {
    // Lets signals, timers and progress through between batches.
    await setImmediate();
    const outcomes = suitsKernel(batches[0]) ? batches.map(playInKernel) : [await this.ask(batches[0])];
    const wasShort = this.spentHere <= HERE_MILLISECONDS;
    for (const { milliseconds } of outcomes) this.spentHere += milliseconds;
    if (wasShort && this.spentHere > HERE_MILLISECONDS && this.threads > 1)
      void this.moveToThreads(batches[0]);
    return outcomes;
  }

  private async ask(batch: Batch): Promise<Outcome> {
    this.builtIns ??= new (await import('./built-ins.js')).BuiltInPlayer();
    return this.builtIns.play(batch);
  }

  private async started(): Promise<ThreadPool> {
    if (this.isClosed) throw new RunError('the run is over.');
    this.pool ??= import('./pool.js').then(({ ThreadPool }) => new ThreadPool(this.threads));
    return this.pool;
  }

  /** This thread plays on until each of the others has played a deal, whose outcome is dropped. */
  private async moveToThreads(batch: Batch): Promise<void> {
    const warmUp = async (): Promise<Outcome> => (await this.started()).run({ ...batch, to: batch.from + 1 });
    await Promise.allSettled(Array.from({ length: this.threads }, warmUp));
    this.isHere = false;
    this.widen();
  }

  private widen(): void {
    this.isAlone = false;
    this.onRoom?.();
  }
}
