// Finds the best few of many rule variants, by giving more games only to those that still look good.
import type { Metric } from '../formats/constants.js';
import type { Tally } from '../formats/parts.js';
import type { Aim, Finalist, MatchResult } from '../formats/results.js';
import type { JobRunner } from '../run/jobs.js';
import type { Job } from '../sim/batch.js';
import { addTallies, gamesIn, unfinishedIn } from '../sim/tally.js';
import type { Variant } from './grid.js';
import { innerMatch, playGrouped, sumOf } from './grouped.js';
import { needsMeter, readingsOf, sampleOf } from './metrics.js';
import { byDistance, isMostlyUnfinished, meetsAims, type Ranking, type Rated, rankBy } from './ranking.js';

interface Candidate extends Rated {
  /** The same rules, with each lineup. */
  variants: Variant[];
  /** By lineup. */
  groups: Tally[][];
  /** The games that it has been given in the race, with each lineup. */
  raced: number;
}

type Confirmed = Finalist & Rated & { matches: MatchResult[] };

/** By lineup. */
interface Played {
  candidate: Candidate;
  jobs: Job[];
  groups: Tally[][];
}

const STAGES = 5;
const KEPT_SHARE = 0.4;
const FINALISTS = 5;

/** Takes in turn the best by their estimates, the best if luck is with them, and the safest. */
function select(rank: Ranking, candidates: Candidate[], count: number): Candidate[] {
  const rankings = ([0, 1, -1] as const).map((benefit) => rank(candidates, benefit));
  return [...new Set(candidates.flatMap((_, place) => rankings.map((ranking) => ranking[place])))].slice(
    0,
    count,
  );
}

/** How many run in each stage. Each stage doubles their games. */
function fieldSizes(candidates: number): number[] {
  const sizes = Array.from({ length: STAGES }, (_, stage) => Math.ceil(candidates * KEPT_SHARE ** stage));
  return sizes.filter((size) => size > FINALISTS);
}

/** Unless the designer has an aim of their own for unfinished games. */
const isUnwinnable = (aims: Aim[], tally: Tally): boolean =>
  !aims.some(({ metric }) => metric === 'unfinished') &&
  isMostlyUnfinished(unfinishedIn(tally), gamesIn(tally));

const gamesBy = (stage: number, games: number): number =>
  stage < 0 ? 0 : Math.ceil(games / 2 ** (STAGES - 1 - stage));

export const plannedGames = (candidates: number, games: number): number =>
  fieldSizes(candidates).reduce(
    (sum, size, stage) => sum + size * (gamesBy(stage, games) - gamesBy(stage - 1, games)),
    Math.min(FINALISTS, candidates) * games,
  );

export class Race {
  readonly candidates: Candidate[];
  gamesPlayed = 0;
  private readonly confirmed = new Map<Candidate, Confirmed>();

  constructor(
    private readonly runner: JobRunner,
    private readonly setup: { aims: Aim[]; metrics: Metric[]; gamesPerVariant: number },
    variants: Variant[][],
  ) {
    this.candidates = variants.map((own) => ({
      variants: own,
      groups: own.map(() => []),
      metrics: {},
      raced: 0,
    }));
  }

  /** Gives all the finalists so far. A second race plays only the games that the first did not. */
  async run(rank: Ranking): Promise<Confirmed[]> {
    const { aims, gamesPerVariant: games } = this.setup;
    const { seed } = this.runner.run.plan;
    const sizes = fieldSizes(this.candidates.length);
    let field = this.candidates;
    for (const stage of sizes.keys()) {
      const upTo = gamesBy(stage, games);
      const behind = field.filter(({ raced }) => raced < upTo);
      for (const { candidate, groups } of await this.play(behind, seed, ({ raced }) => raced, upTo)) {
        for (const [level, sums] of candidate.groups.entries()) {
          for (const [at, tally] of groups[level].entries())
            sums[at] = at in sums ? addTallies(sums[at], tally) : tally;
        }
        Object.assign(candidate, this.rate(candidate.groups), { raced: upTo });
      }
      field = select(rank, field, sizes[stage + 1] ?? FINALISTS);
    }
    const unconfirmed = field.filter((candidate) => !this.confirmed.has(candidate));
    for (const { candidate, jobs, groups } of await this.play(
      unconfirmed,
      `${seed}/confirm`,
      () => 0,
      games,
    )) {
      const [{ values, rules, preset }] = candidate.variants;
      const rated = this.rate(groups);
      const matches = jobs.map((job, level) => innerMatch(this.runner, job, sumOf(groups[level]), preset));
      this.confirmed.set(candidate, { values, rules, ...rated, meetsAims: meetsAims(aims, rated), matches });
    }
    return [...this.confirmed.values()];
  }

  private rate(groups: Tally[][]): Rated {
    const { aims, metrics } = this.setup;
    const samples = groups.map(sampleOf);
    const levels = samples.map((sample) => readingsOf(metrics, sample));
    return {
      metrics: levels[0],
      ...(levels.length > 1 && { levels }),
      isUnwinnable: samples.some(({ total }) => isUnwinnable(aims, total)),
    };
  }

  /** Leaves out those that a stopped run did not reach. */
  private async play(
    field: Candidate[],
    seed: string,
    before: (candidate: Candidate) => number,
    upTo: number,
  ): Promise<Played[]> {
    const jobs = field.map((candidate) =>
      candidate.variants.map(({ rules, lineup }) => {
        const [from, to] = [before(candidate), upTo].map((count) => Math.ceil(count / rules.players));
        return { rules, lineup, seed, from, to, measure: needsMeter(this.setup.metrics) };
      }),
    );
    const played = await playGrouped(this.runner, jobs.flat());
    this.gamesPlayed += played.flat().reduce((sum, tally) => sum + gamesIn(tally), 0);
    return field
      .map((candidate, at) => ({ candidate, jobs: jobs[at], groups: played.splice(0, jobs[at].length) }))
      .filter(({ groups }) => groups.every(({ length }) => length > 0));
  }
}

/** Best first. If none meets the aims, a second race looks for the nearest. */
export async function findFinalists(race: Race, runner: JobRunner, aims: Aim[]): Promise<Confirmed[]> {
  const best = rankBy(aims, await race.run((candidates, benefit) => rankBy(aims, candidates, benefit)), 0);
  if (best[0]?.meetsAims !== 'no') return best;
  const raced = race.candidates.filter((candidate) => candidate.raced > 0);
  const nearest = byDistance(aims, raced.length > 0 ? raced : best);
  runner.progress.total = undefined;
  const all = await race.run(nearest);
  const meeting = rankBy(aims, all, 0).filter((finalist) => finalist.meetsAims !== 'no');
  return [...new Set([...meeting, ...nearest(all, 1)])].slice(0, FINALISTS);
}
