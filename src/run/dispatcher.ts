import type { Batch, Job, Outcome, Policy } from '../sim/batch.js';
import type { Executor } from './executor.js';
import { interruptibly } from './local.js';

export interface Finished<J extends Job = Job> {
  /** The job that the batch was cut from. */
  job: J;
  batch: Batch;
  outcome: Outcome;
}

export const MAX_BATCH_DEALS = 2 ** 18;
/** A batch's log is held in memory until its turn comes. */
export const MAX_LOGGED_DEALS = 1000;
const GROWTH = 8;
/** How far the others may run ahead of a slow batch, in windows. */
const LEAD = 16;

/** Cuts jobs into batches that suit an executor, and hands back their outcomes in deal order. */
export class Dispatcher {
  /** The next batch size of each lineup. It shapes the schedule only: tallies add up the same regardless. */
  private readonly sizes = new Map<string, number>();

  constructor(
    private readonly executor: Executor,
    private readonly policy: Policy,
  ) {}

  /** Jobs are pulled only as there is room, so there may be no end to them. Ends early, or throws, when `stop` fires. */
  async *play<J extends Job>(jobs: Iterable<J>, stop: AbortSignal): AsyncGenerator<Finished<J>> {
    const { executor } = this;
    const batches = this.cut(jobs);
    const pending: Promise<Finished<J>>[] = [];
    let running = 0;
    let isOpen = true;
    const refill = (): void => {
      while (
        isOpen &&
        !stop.aborted &&
        running < executor.window &&
        pending.length < executor.window * (this.policy.log ? 2 : LEAD)
      ) {
        const next = batches.next();
        if (next.done) return;
        running++;
        const played = this.run(next.value).finally(() => {
          running--;
          refill();
        });
        // A failure is raised when its turn comes, or never if the run ends first.
        played.catch(() => {});
        pending.push(played);
      }
    };
    executor.onRoom = refill;
    try {
      for (refill(); pending.length > 0 && !stop.aborted; refill()) {
        const played = await interruptibly(pending[0], stop);
        pending.shift();
        yield played;
      }
    } finally {
      isOpen = false;
    }
  }

  private *cut<J extends Job>(jobs: Iterable<J>): Generator<Omit<Finished<J>, 'outcome'>> {
    for (const job of jobs) {
      const { rules, lineup, seed, series, measure, review } = job;
      const policy = job.isUnlogged ? { ...this.policy, log: false } : this.policy;
      const common = { rules, lineup, seed, series, measure, review, ...policy };
      for (let from = job.from; from < job.to; ) {
        const to = Math.min(job.to, from + (this.sizes.get(costKey(job)) ?? 1));
        yield { job, batch: { ...common, from, to } };
        from = to;
      }
    }
  }

  private async run<J extends Job>({ job, batch }: Omit<Finished<J>, 'outcome'>): Promise<Finished<J>> {
    const { review } = batch;
    const logged = review?.read && {
      ...review,
      read: undefined,
      logged: await review.read(batch.from, batch.to),
    };
    const outcome = await this.executor.run(logged ? { ...batch, review: logged } : batch);
    const deals = batch.to - batch.from;
    const fitting = Math.floor(
      (deals * this.executor.batchMilliseconds) / Math.max(outcome.milliseconds, 0.01),
    );
    // A few deals say little about the cost of the rest, so sizes grow by steps.
    const trusted = Math.max(deals * GROWTH, this.sizes.get(costKey(batch)) ?? 1);
    const limit = batch.log || logged ? MAX_LOGGED_DEALS : MAX_BATCH_DEALS;
    this.sizes.set(costKey(batch), Math.max(1, Math.min(fitting, trusted, limit)));
    return { job, batch, outcome };
  }
}

const costKey = ({ lineup, review }: Job): string =>
  [review?.trial?.length, ...lineup.map(({ spec }) => spec)].join('\n');
