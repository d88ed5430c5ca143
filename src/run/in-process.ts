import { setImmediate } from 'node:timers/promises';
import { Children } from '../plugins/exec/children.js';
import { guardThread } from '../plugins/guard.js';
import { createOutputCounter } from '../plugins/output-cap.js';
import { type Batch, type Outcome, outcomeOf } from '../sim/batch.js';
import type { LocalExecutor } from './executor.js';
import { type Reply, type Task, type TaskName, TaskRunner } from './tasks.js';

/** Plays on the calling thread, where a debugger works. Nothing can interrupt a move here. */
export class InProcess implements LocalExecutor {
  readonly threads = 1;
  readonly window = 1;
  readonly batchMilliseconds = 50;
  private readonly children = new Children();
  private readonly shared = { outputCounter: createOutputCounter(), childChannel: this.children.channelName };
  private readonly runner = new TaskRunner(this.shared);
  readonly loader = this.runner.loader;
  private isClosed = false;

  async run(batch: Batch): Promise<Outcome> {
    return outcomeOf(batch, await this.perform({ name: 'play', input: batch, policy: batch }));
  }

  async perform<Name extends TaskName>(task: Task<Name>): Promise<Reply<Name>> {
    // Lets signals, timers and progress through between batches.
    await setImmediate();
    if (this.isClosed) throw new Error('the run is over');
    const release = guardThread(this.shared);
    return this.runner.perform(task as Task).finally(release);
  }

  /** Runs a strategy's code that is not a task, under the same guards. */
  guarded<T>(work: () => T): T {
    const release = guardThread(this.shared);
    try {
      return work();
    } finally {
      release();
    }
  }

  close(): Promise<void> {
    this.isClosed = true;
    this.runner.close();
    return this.children.close();
  }
}
