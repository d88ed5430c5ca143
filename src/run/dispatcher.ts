import type { Batch, Job, Outcome, Policy } from '../sim/batch.js';
import { suitsKernel } from '../sim/kernel-batch.js';
import type { Executor } from './executor.js';
import { interruptibly } from './local.js';

export interface Finished<J extends Job = Job> {
  /** The job that the batch was cut from. */
  job: J;
  batch: Batch;
  outcome: Outcome;
}

type Planned<J extends Job> = Omit<Finished<J>, 'outcome'>;

export const MAX_BATCH_DEALS = 2 ** 18;
/** A batch's log is held in memory until its turn comes. */
export const MAX_LOGGED_DEALS = 1000;
/** Small batches travel together, up to this many. */
const MAX_BUNDLE = 200;
const GROWTH = 8;
/** How far the others may run ahead of a slow batch, in windows. */
const LEAD = 16;

/** Cuts jobs into batches that suit an executor, and hands back their outcomes in deal order, a bundle at a time. */
export class Dispatcher {
  /** The next batch size of each lineup. It shapes the schedule only: tallies add up the same regardless. */
  private readonly sizes = new Map<string, number>();

  constructor(
    private readonly executor: Executor,
    private readonly policy: Policy,
  ) {}

  /** Jobs are pulled only as there is room, so there may be no end to them. Ends early, or throws, when `stop` fires. */
  async *play<J extends Job>(jobs: Iterable<J>, stop: AbortSignal): AsyncGenerator<Finished<J>[]> {
    const { executor } = this;
    const bundles = this.cut(jobs);
    const pending: Promise<Finished<J>[]>[] = [];
    let running = 0;
    let isOpen = true;
    const refill = (): void => {
      while (
        isOpen &&
        !stop.aborted &&
        running < executor.window &&
        pending.length < executor.window * (this.policy.log ? 2 : LEAD)
      ) {
        const next = bundles.next();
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

  /** Gives bundles: a batch, or several small ones of a lineup that together are no larger. */
  private *cut<J extends Job>(jobs: Iterable<J>): Generator<Planned<J>[]> {
    let bundle: Planned<J>[] = [];
    let bundleKey = '';
    let deals = 0;
    let key = '';
    let previous: Job | undefined;
    for (const job of jobs) {
      if (job.lineup !== previous?.lineup || job.review !== previous.review) key = costKey(job);
      previous = job;
      for (let from = job.from; from < job.to; ) {
        const size = this.executor.batchDeals?.(job) ?? this.sizes.get(key) ?? 1;
        const batch = this.batchOf(job, from, Math.min(job.to, from + size));
        const mayShare = this.executor.runBundle !== undefined && !batch.review && suitsKernel(batch);
        if (bundle.length > 0 && (key !== bundleKey || !mayShare)) {
          yield bundle;
          [bundle, deals] = [[], 0];
        }
        bundle.push({ job, batch });
        bundleKey = key;
        deals += batch.to - from;
        from = batch.to;
        if (mayShare && deals < size && bundle.length < MAX_BUNDLE) continue;
        yield bundle;
        [bundle, deals] = [[], 0];
      }
    }
    if (bundle.length > 0) yield bundle;
  }

  private batchOf(
    { rules, lineup, seed, series, measure, review, isUnlogged }: Job,
    from: number,
    to: number,
  ): Batch {
    const { onFault, moveTimeout, log, kernel } = this.policy;
    return {
      rules,
      lineup,
      seed,
      series,
      measure,
      review,
      onFault,
      moveTimeout,
      log: log && !isUnlogged,
      kernel,
      from,
      to,
    };
  }

  private async run<J extends Job>(bundle: Planned<J>[]): Promise<Finished<J>[]> {
    const { executor } = this;
    const batches = bundle.map(({ batch }) => batch);
    const [first] = batches;
    const outcomes =
      executor.runBundle && batches.length > 1
        ? await executor.runBundle(batches)
        : [await executor.run(await withLogged(first))];
    const deals = batches.reduce((sum, { from, to }) => sum + to - from, 0);
    const milliseconds = outcomes.reduce((sum, outcome) => sum + outcome.milliseconds, 0);
    const fitting = Math.floor((deals * executor.batchMilliseconds) / Math.max(milliseconds, 0.01));
    // A few deals say little about the cost of the rest, so sizes grow by steps.
    const trusted = Math.max(deals * GROWTH, this.sizes.get(costKey(first)) ?? 1);
    const limit = first.log || first.review?.read ? MAX_LOGGED_DEALS : MAX_BATCH_DEALS;
    this.sizes.set(costKey(first), Math.max(1, Math.min(fitting, trusted, limit)));
    return bundle.map(({ job, batch }, at) => ({ job, batch, outcome: outcomes[at] }));
  }
}

/** A review of a log takes its games along. */
async function withLogged(batch: Batch): Promise<Batch> {
  const { review, from, to } = batch;
  return review?.read
    ? { ...batch, review: { ...review, read: undefined, logged: await review.read(from, to) } }
    : batch;
}

const costKey = ({ lineup, review }: Job): string =>
  lineup.reduce((key, { spec }) => `${key}\n${spec}`, `${review?.trial?.length}`);
