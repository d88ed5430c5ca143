// No hash covers all that a strategy depends on, so finished deals are played again, and must come out the same.
import { isDeepStrictEqual } from 'node:util';
import { FAULT_KINDS } from '../formats/constants.js';
import type { Tally } from '../formats/parts.js';
import { builtInEntrant } from '../host/plugins/entrants.js';
import { type Entrant, isBuiltIn, type Job, seatedIn } from '../sim/batch.js';
import type { LocalExecutor } from './executor.js';
import { interruptibly, withLocal } from './local.js';
import type { RunPlan } from './plan.js';
import type { Samples, Stretch } from './samples.js';
import type { Witness } from './witness.js';

const MACHINE_FAULTS: string[] = ['timeout', 'memory'];
/** The further deals in which a strategy may show that it does not repeat itself. */
const MAX_TRIAL_DEALS = 256;
const TRIAL_MILLISECONDS = 250;
/** The most deals in a strategy's sample against itself. */
const SOLO_DEALS = 512;

const dependsOnMachine = ({ faults }: Tally): boolean =>
  faults.some((games, at) => games > 0 && MACHINE_FAULTS.includes(FAULT_KINDS[at % FAULT_KINDS.length]));

/** An older checkpoint lacks the last places, which is no change in the games. */
const isAsBefore = ({ last, ...now }: Tally, before: Tally): boolean =>
  isDeepStrictEqual(before.last ? { ...now, last } : now, before);

/** The labels of the users' strategies. */
export const usersIn = ({ lineup }: Job): string[] => [
  ...new Set(lineup.filter((entrant) => !isBuiltIn(entrant)).map(({ label }) => label)),
];

/** For a culprit who cannot be told from the others. */
export const oneOf = (labels: string[]): string =>
  labels.length > 1 ? `one of ${new Intl.ListFormat('en-GB').format(labels)}` : labels[0];

/** The job with built-ins in place of every other user's strategy. */
async function withOnly(label: string, job: Job): Promise<Job> {
  const seated = seatedIn(job).length;
  const lineup = job.lineup.map((entrant, at) =>
    isBuiltIn(entrant) || entrant.label === label
      ? entrant
      : builtInEntrant(at < seated ? 'greedy' : 'grandmaster'),
  );
  return { ...job, lineup: await Promise.all(lineup) };
}

export class Repeats {
  /** The strategies that have been seen not to repeat themselves, which nothing can be held against. */
  private readonly excused = new Set<string>();

  constructor(
    private readonly plan: RunPlan,
    private readonly witness: Witness,
  ) {}

  /** The first stretch that now goes otherwise. None is started after `milliseconds`. Default: a fresh thread. */
  async firstChanged(
    stretches: Stretch[],
    milliseconds: number,
    local?: LocalExecutor,
  ): Promise<Stretch | undefined> {
    const due = stretches.filter(({ job, tally }) => !this.isExcused(job) && !dependsOnMachine(tally));
    if (due.length === 0) return undefined;
    if (!local) return this.afresh((fresh) => this.firstChanged(due, milliseconds, fresh));
    const spent = new Map<string, number>();
    for (const stretch of due) {
      const name = usersIn(stretch.job).join();
      if (this.isExcused(stretch.job) || (spent.get(name) ?? 0) > milliseconds) continue;
      const { tally, cost } = await this.play(local, stretch.job);
      spent.set(name, (spent.get(name) ?? 0) + cost);
      if (!tally || isAsBefore(tally, stretch.tally)) continue;
      if (await this.isRepeatable(stretch.job, cost, tally)) return stretch;
      await this.excuse(stretch.job, cost);
    }
    return undefined;
  }

  /** Names who has changed in a stretch, going by those of `stretches` in which it is the only user's strategy. */
  async blame({ job }: Stretch, stretches: Stretch[], milliseconds: number): Promise<string> {
    const users = usersIn(job);
    if (users.length === 1) return users[0];
    const solos = stretches.filter(({ job }) => usersIn(job).length === 1 && users.includes(usersIn(job)[0]));
    const changed = await this.firstChanged(solos, milliseconds);
    return oneOf(changed ? usersIn(changed.job) : users);
  }

  /** Plays each entrant against itself, into `samples`, until a stretch takes `milliseconds`. */
  sample(
    samples: Samples,
    entrants: Entrant[],
    { rules, seed }: Pick<Job, 'rules' | 'seed'>,
    milliseconds: number,
  ): Promise<void> {
    return this.afresh(async (local) => {
      for (const entrant of entrants) {
        const lineup: Entrant[] = Array(rules.players).fill(entrant);
        for (const part of samples.cut({ rules, lineup, seed, from: 0, to: SOLO_DEALS })) {
          const { tally, cost } = await this.play(local, part);
          if (tally) samples.note(part, tally);
          if (tally?.deals !== part.to - part.from || cost > milliseconds) break;
        }
      }
    });
  }

  private isExcused(job: Job): boolean {
    return usersIn(job).some((label) => this.excused.has(label));
  }

  /** Finds out which strategies keep a job from repeating, by trying each among built-ins. */
  private async excuse(job: Job, cost: number): Promise<void> {
    const users = usersIn(job);
    const culprits: string[] = [];
    for (const label of users.length > 1 ? users : [])
      if (!(await this.isRepeatable(await withOnly(label, job), cost))) culprits.push(label);
    const isKnown = culprits.length > 0;
    for (const label of isKnown ? culprits : users) this.excused.add(label);
    for (const name of isKnown ? culprits : [oneOf(users)])
      this.witness.warn(
        `${name} does not repeat itself: the same deals go differently each time. So this result cannot be reproduced, and a change to it would go unseen`,
      );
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
  private async isRepeatable(job: Job, cost: number, expected?: Tally): Promise<boolean> {
    const deals = job.to - job.from;
    const more = Math.min(MAX_TRIAL_DEALS, Math.max(8, Math.floor((deals * TRIAL_MILLISECONDS) / cost)));
    const further = { ...job, from: job.to, to: job.to + more };
    const seen = new Map([[job, expected]]);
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
