// No hash covers all that a strategy depends on, so finished deals are played again, and must come out the same.
import { isDeepStrictEqual } from 'node:util';
import { FAULT_KINDS } from '../formats/constants.js';
import type { Tally } from '../formats/parts.js';
import { isBuiltIn, type Job } from '../sim/batch.js';
import type { LocalExecutor } from './executor.js';
import { interruptibly, withLocal } from './local.js';
import type { Observations } from './observations.js';
import type { RunPlan } from './plan.js';
import type { Stretch } from './samples.js';

const MACHINE_FAULTS: string[] = ['timeout', 'memory'];
/** The further deals in which a strategy may show that it does not repeat itself. */
const MAX_TRIAL_DEALS = 256;
const TRIAL_MILLISECONDS = 250;

const dependsOnMachine = ({ faults }: Tally): boolean =>
  faults.some((games, at) => games > 0 && MACHINE_FAULTS.includes(FAULT_KINDS[at % FAULT_KINDS.length]));

export const usersIn = ({ lineup }: Job): string =>
  [...new Set(lineup.filter((entrant) => !isBuiltIn(entrant)).map(({ label }) => label))].join(' or ');

export class Repeats {
  /** The strategies that have been seen not to repeat themselves, which nothing can be held against. */
  private readonly excused = new Set<string>();

  constructor(
    private readonly plan: RunPlan,
    private readonly observations: Observations,
  ) {}

  /** The first stretch that now goes otherwise. None is started after `milliseconds`. Default: a fresh thread. */
  async firstChanged(
    stretches: Stretch[],
    milliseconds: number,
    local?: LocalExecutor,
  ): Promise<Stretch | undefined> {
    const due = stretches.filter(
      ({ job, tally }) => !this.excused.has(usersIn(job)) && !dependsOnMachine(tally),
    );
    if (due.length === 0) return undefined;
    if (!local) return this.afresh((fresh) => this.firstChanged(due, milliseconds, fresh));
    const spent = new Map<string, number>();
    for (const stretch of due) {
      const name = usersIn(stretch.job);
      if (this.excused.has(name) || (spent.get(name) ?? 0) > milliseconds) continue;
      const { tally, cost } = await this.play(local, stretch.job);
      spent.set(name, (spent.get(name) ?? 0) + cost);
      if (!tally || isDeepStrictEqual(tally, stretch.tally)) continue;
      if (await this.isRepeatable(stretch.job, tally, cost)) return stretch;
      this.excused.add(name);
      this.observations.warn(
        `${name} does not repeat itself: the same deals go differently each time. So this result cannot be reproduced, and a change to it would go unseen`,
      );
    }
    return undefined;
  }

  private afresh<T>(work: (local: LocalExecutor) => Promise<T>): Promise<T> {
    return withLocal({ ...this.plan, threads: 1 }, work);
  }

  /** No tally if the games tell nothing, as when the strategy cannot start on this machine. */
  private async play(local: LocalExecutor, job: Job): Promise<{ tally?: Tally; cost: number }> {
    const { policy, signal } = this.plan;
    const { tally, fault, milliseconds } = await interruptibly(
      local.run({ ...job, ...policy, log: false }),
      signal,
    );
    const isSilent = fault && (!fault.moment || MACHINE_FAULTS.includes(fault.kind));
    return { tally: isSilent || dependsOnMachine(tally) ? undefined : tally, cost: milliseconds };
  }

  /** Whether the deals give `expected` again, in other threads and after other games, and further deals repeat too. */
  private async isRepeatable(job: Job, expected: Tally, cost: number): Promise<boolean> {
    const deals = job.to - job.from;
    const more = Math.min(MAX_TRIAL_DEALS, Math.max(8, Math.floor((deals * TRIAL_MILLISECONDS) / cost)));
    const further = { ...job, from: job.to, to: job.to + more };
    const seen = new Map<Job, Tally>([[job, expected]]);
    const repeats = async (local: LocalExecutor, order: Job[]): Promise<boolean> => {
      for (const next of order) {
        const { tally } = await this.play(local, next);
        if (tally && !isDeepStrictEqual(tally, seen.get(next) ?? tally)) return false;
        if (tally) seen.set(next, tally);
      }
      return true;
    };
    return (
      (await this.afresh((local) => repeats(local, [job, further, job, further]))) &&
      this.afresh((local) => repeats(local, [further, job, job]))
    );
  }
}
