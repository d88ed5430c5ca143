import type { Tally } from '../formats/parts.js';
import type { MatchResult } from '../formats/results.js';
import type { JobRunner, Part } from '../run/jobs.js';
import { resultOf } from '../run/result.js';
import type { ByJob } from '../run/tallies.js';
import { changed, type Job } from '../sim/batch.js';
import { matchBody } from '../sim/match-result.js';
import { MAX_TABLES } from '../sim/table.js';
import { sumOf } from '../sim/tally.js';
import { GROUPS } from '../stats/jackknife.js';

const LEAST_STEP = 4;
/** No pass adds more than this many deals, or this share of them all if that is more. */
const LARGEST_STEP = 10_000;
const LARGEST_SHARE = 0.05;

/** Consecutive deals of one job, by its index, counted from its first. The jackknife needs groups of near-equal size. */
interface Group {
  job: number;
  from: number;
  to: number;
}

/** The order in which a checkpoint lists groups: all of a job's together, or everybody's first one first. */
export type Order = 'by-job' | 'by-group';

const sizesOf = (jobs: Job[]): number[] => jobs.map(({ from, to }) => to - from);

export function groupsOf(sizes: number[], order: Order): Group[] {
  const groups = sizes.flatMap((deals, job) => {
    const count = Math.min(GROUPS, deals);
    const edge = (at: number): number => Math.floor((deals * at) / count);
    return Array.from({ length: count }, (_, at) => ({ at, job, from: edge(at), to: edge(at + 1) }));
  });
  return order === 'by-job' ? groups : groups.sort((a, b) => a.at - b.at);
}

/** Carries tallies over from when each job had that many `games`. A group keeps the earlier groups with which it starts. */
export function regroup(tallies: ByJob, games: number, jobs: Job[], order: Order = 'by-job'): ByJob {
  const earlier = jobs.map(({ rules }) => Math.ceil(games / rules.players));
  const starting = new Map(
    groupsOf(earlier, order).map(({ job, from }, at) => [`${job} ${from}`, tallies[at]]),
  );
  return groupsOf(sizesOf(jobs), order).map(({ job, from, to }) => {
    const kept: Tally[] = [];
    for (let at = from, next = starting.get(`${job} ${at}`); next && at + next.deals <= to; ) {
      kept.push(next);
      at += next.deals;
      next = starting.get(`${job} ${at}`);
    }
    return kept.length > 0 ? sumOf(kept) : undefined;
  });
}

/** Where each pass ends. Strategies start again in every pass once there are many rule sets, so then there are fewer. */
function* passEnds(deals: number, jobs: Job[]): Generator<number> {
  const isWide = new Set(jobs.map(({ rules }) => rules)).size > MAX_TABLES;
  const largest = Math.max(LARGEST_STEP, deals * LARGEST_SHARE);
  for (let end = 0; end < deals; ) {
    const growth = isWide ? (end * GROUPS < deals ? 7 : 1) : 0.25;
    const wanted = Math.min(deals, end + Math.ceil(Math.min(largest, Math.max(LEAST_STEP, end * growth))));
    // Where it can, a pass ends with a group, so that it cuts none in two.
    const edge = Math.floor((deals * Math.floor((wanted * GROUPS) / deals)) / GROUPS);
    end = edge > end ? edge : wanted;
    yield end;
  }
}

/**
 * Plays jobs side by side, in passes that each give every job some more deals. Gives each job's tallies, in
 * groups. If the run is stopped, those are of the last whole pass, so that all have played the same deals.
 */
export async function playGrouped(
  runner: JobRunner,
  jobs: Job[],
  order: Order = 'by-job',
): Promise<Tally[][]> {
  if (runner.isStopped) return jobs.map(() => []);
  const sizes = sizesOf(jobs);
  const byJob: Part[][] = jobs.map(() => []);
  for (const { job, from, to } of groupsOf(sizes, order)) {
    const start = jobs[job].from;
    byJob[job].push(runner.enter(changed(jobs[job], { from: start + from, to: start + to })));
  }
  const most = Math.max(0, ...sizes);
  function* parts(): Generator<Part & { passEnd?: number }> {
    let before = 0;
    for (const end of passEnds(most, jobs)) {
      let last: Part | undefined;
      for (const [at, job] of jobs.entries()) {
        const from = job.from + Math.round(sizes[at] * (before / most));
        const to = job.from + Math.round(sizes[at] * (end / most));
        for (const group of from < to ? byJob[at] : []) {
          if (group.from >= to || group.to <= from) continue;
          if (last) yield last;
          const isWhole = from <= group.from && group.to <= to;
          last = isWhole
            ? group
            : changed(group, { from: Math.max(from, group.from), to: Math.min(to, group.to) });
        }
      }
      if (last) yield changed(last, { passEnd: last.to });
      before = end;
    }
  }
  const { tallies } = runner;
  let fair: ByJob | undefined;
  for await (const part of runner.playParts(parts(), ({ passEnd }) => passEnd !== undefined))
    if (part.start + tallies.dealsOf(part.number) === part.passEnd) fair = tallies.byJob.slice();
  // A log has all the games that were played, and the result must match it.
  const counted = (runner.isStopped && !runner.run.plan.policy.log && fair) || tallies.byJob;
  return byJob.map((groups) => groups.flatMap(({ number }) => counted[number] ?? []));
}

/** A match within a larger result. It can be replayed and reported on like any other. */
export function innerMatch(
  { run }: JobRunner,
  job: Job,
  tally: Tally,
  preset = run.plan.preset,
): MatchResult {
  const { plan } = run;
  // The times of moves are those of the whole run.
  const { moveTimes: _, ...timing } = run.timing;
  const isPartial = tally.deals < job.to - job.from;
  return resultOf(matchBody(job, tally), { ...plan.policy, seed: job.seed, preset, isPartial, timing });
}
