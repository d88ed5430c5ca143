import type { Envelope, Session } from '../run/session.js';
import type { Job } from '../sim/batch.js';
import { addTallies, emptyTally, type Tally } from '../sim/tally.js';
import { GROUPS } from '../stats/jackknife.js';
import { type MatchResult, matchBody } from './match-result.js';

/** A job's deals in consecutive groups of near-equal size, for the jackknife. */
export function groupsOf(job: Job): Job[] {
  const deals = job.to - job.from;
  const groups = Math.min(GROUPS, deals);
  const edge = (group: number): number => job.from + Math.floor((deals * group) / groups);
  return Array.from({ length: groups }, (_, group) => ({ ...job, from: edge(group), to: edge(group + 1) }));
}

/** Yields each job with the tallies of its groups. If the run is stopped, the last may lack some. */
export async function* playGrouped<J extends Job>(session: Session, jobs: J[]): AsyncGenerator<[J, Tally[]]> {
  if (session.isStopped) return;
  function* allGroups(): Generator<Job> {
    for (const { rules, lineup, seed, from, to, measure } of jobs)
      yield* groupsOf({ rules, lineup, seed, from, to, measure });
  }
  let done = 0;
  let groups: Tally[] = [];
  for await (const tally of session.play(allGroups())) {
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
export function innerMatch(session: Session, job: Job, tally: Tally): MatchResult {
  const match: MatchResult & Envelope = session.wrap(matchBody(job, tally), tally.deals < job.to - job.from);
  return { ...match, seed: job.seed };
}
