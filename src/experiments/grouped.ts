import type { Tally } from '../formats/parts.js';
import type { MatchResult } from '../formats/results.js';
import type { JobRunner } from '../run/jobs.js';
import { resultOf } from '../run/result.js';
import type { Job } from '../sim/batch.js';
import { addTallies, emptyTally } from '../sim/tally.js';
import { GROUPS } from '../stats/jackknife.js';
import { matchBody } from './match-result.js';

/** A job's deals in consecutive groups of near-equal size, for the jackknife. */
export function groupsOf(job: Job): Job[] {
  const deals = job.to - job.from;
  const groups = Math.min(GROUPS, deals);
  const edge = (group: number): number => job.from + Math.floor((deals * group) / groups);
  return Array.from({ length: groups }, (_, group) => ({ ...job, from: edge(group), to: edge(group + 1) }));
}

/** Yields each job with the tallies of its groups. If the run is stopped, the last may lack some. */
export async function* playGrouped<J extends Job>(
  runner: JobRunner,
  jobs: J[],
): AsyncGenerator<[J, Tally[]]> {
  if (runner.isStopped) return;
  function* allGroups(): Generator<Job> {
    for (const { rules, lineup, seed, from, to, measure } of jobs)
      yield* groupsOf({ rules, lineup, seed, from, to, measure });
  }
  let done = 0;
  let groups: Tally[] = [];
  for await (const tally of runner.play(allGroups())) {
    groups.push(tally);
    if (groups.length < Math.min(GROUPS, jobs[done].to - jobs[done].from)) continue;
    yield [jobs[done++], groups];
    groups = [];
  }
  if (groups.length > 0) yield [jobs[done], groups];
}

export const sumOf = (tallies: Tally[], players = tallies[0].wins.length): Tally =>
  tallies.reduce((sum, tally) => addTallies(sum, tally), emptyTally(players));

/** A match within a larger result. It can be replayed and reported on like any other. */
export function innerMatch({ run }: JobRunner, job: Job, tally: Tally): MatchResult {
  const isPartial = tally.deals < job.to - job.from;
  return resultOf(matchBody(job, tally), {
    ...run.plan.policy,
    seed: job.seed,
    isPartial,
    timing: run.timing,
  });
}
