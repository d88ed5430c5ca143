import { setImmediate } from 'node:timers/promises';
import { Children } from '../host/external/children.js';
import type { Batch, Outcome } from '../sim/batch.js';
import type { LocalExecutor } from './executor.js';
import { playForfeiting } from './forfeits.js';
import { type Reply, type Task, type TaskName, TaskRunner, taskFor } from './tasks.js';

/** Plays on the calling thread, where a debugger works. Nothing can interrupt a move here. */
export class InProcess implements LocalExecutor {
  readonly threads = 1;
  readonly window = 1;
  readonly batchMilliseconds = 50;
  private readonly children = new Children();
  private readonly runner = new TaskRunner(this.children.shared);
  readonly loader = this.runner.loader;
  private isClosed = false;

  run(batch: Batch): Promise<Outcome> {
    return playForfeiting(batch, (input) => this.perform(taskFor(input)));
  }

  async perform<Name extends TaskName>(task: Task<Name>): Promise<Reply<Name>> {
    // Lets signals, timers and progress through between batches.
    await setImmediate();
    if (this.isClosed) throw new Error('the run is over');
    return this.runner.perform(task as Task);
  }

  close(): Promise<void> {
    this.isClosed = true;
    this.runner.close();
    return this.children.close();
  }
}
