import { setImmediate } from 'node:timers/promises';
import { Children } from '../plugins/exec/children.js';
import { createOutputCounter, divertOutput } from '../plugins/output-cap.js';
import type { Batch, Outcome } from '../sim/batch.js';
import { FaultError } from '../sim/fault.js';
import type { LocalExecutor } from './executor.js';
import { Host, type Task, type Tasks } from './host.js';

function refuseExit(code?: unknown): never {
  throw new FaultError('exit', `called process.exit(${code ?? ''})`);
}

/** Until the returned function is called. Of runs that overlap, the first puts the real one back. */
function trapExit(): () => void {
  const { exit } = process;
  process.exit = refuseExit;
  return () => {
    if (exit !== refuseExit) process.exit = exit;
  };
}

/** Plays on the calling thread, where a debugger works. Nothing can interrupt a move here. */
export class InProcess implements LocalExecutor {
  readonly threads = 1;
  readonly window = 1;
  readonly batchMilliseconds = 50;
  private readonly children = new Children();
  private readonly outputCounter = createOutputCounter();
  readonly host = new Host({ outputCounter: this.outputCounter, childChannel: this.children.channelName });
  private isClosed = false;

  run(batch: Batch): Promise<Outcome> {
    return this.perform({ name: 'play', input: batch });
  }

  async perform<Name extends keyof Tasks>(task: Task<Name>): Promise<Tasks[Name]['reply']> {
    // Lets signals, timers and progress through between batches.
    await setImmediate();
    if (this.isClosed) throw new Error('the run is over');
    const release = this.guard();
    try {
      return await this.host.perform(task as Task);
    } finally {
      release();
    }
  }

  /** Runs a strategy's code that is not a task, under the same guards. */
  quietly<T>(work: () => T): T {
    const release = this.guard();
    try {
      return work();
    } finally {
      release();
    }
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.children.close();
  }

  private guard(): () => void {
    const restorers = [divertOutput(this.outputCounter), trapExit()];
    return () => {
      for (const restore of restorers) restore();
    };
  }
}
