import type { Batch, Job, Outcome } from '../sim/batch.js';
import type { Reply, Task, TaskName } from './tasks.js';

export interface QueueStatus {
  workers: number;
  /** Why the queue cannot be used just now. The run waits for it. */
  trouble?: string;
  /** What the user should know though the run goes on: all of it so far, oldest first. */
  warnings?: string[];
}

/** Somewhere for batches to run. Experiments do not know where. */
export interface Executor {
  readonly threads: number;
  /** How many batches to keep under way. It may change during a run. */
  readonly window: number;
  /** How long a batch should take: long enough to hide its overhead, short enough to show progress. */
  readonly batchMilliseconds: number;
  /** The size of every batch, if no clock may decide it. */
  batchDeals?(job: Job): number;
  /** Set by the run, and called by an executor whose capacity comes and goes. */
  onStatus?: (status: QueueStatus) => void;
  /** Set by the dispatcher, and called when the window has grown while batches are under way. */
  onRoom?: () => void;
  /** A strategy's fault is part of the outcome. A rejection means that the run cannot go on. */
  run(batch: Batch): Promise<Outcome>;
  /** Batches that suit the kernel, in one go. Each by itself would cost more than its games do. */
  runBundle?(batches: Batch[]): Promise<Outcome[]>;
  /** Abandons whatever is still under way. */
  close(): Promise<void>;
}

/** An executor on this machine, which can also do other work with a plugin's code. */
export interface LocalExecutor extends Executor {
  perform<Name extends TaskName>(task: Task<Name>): Promise<Reply<Name>>;
}
