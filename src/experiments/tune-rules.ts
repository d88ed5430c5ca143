import { METRIC_NAMES, type Metric } from '../formats/constants.js';
import type { Tally } from '../formats/parts.js';
import type { Aim, Finalist, MatchResult, Readings, TuneRulesResult } from '../formats/results.js';
import { InputError } from '../input/errors.js';
import { runJobs } from '../run/jobs.js';
import { RUN_KEYS } from '../run/plan.js';
import { type Job, storedEntrant } from '../sim/batch.js';
import { addTallies, gamesIn } from '../sim/tally.js';
import { excess, rankBy, readAims } from './aims.js';
import { gridOf, readAxes, type Variant, type Vary } from './grid.js';
import { innerMatch, playGrouped, sumOf } from './grouped.js';
import { needsMeter, readingsOf, sampleOf } from './metrics.js';
import { type LineupOptions, readDeals, readPlayers, rulesFor } from './setup.js';

export interface TuneRulesOptions extends LineupOptions {
  /** For example "seat advantage under 0.5 points, 20 to 30 turns, skill gap as large as possible". */
  aims: string | readonly string[];
  vary: Vary;
  /** For each finalist. Candidates start with a sixteenth of it. Default 100,000. */
  games?: number;
}

interface Candidate extends Variant {
  groups: Tally[];
  metrics: Readings;
}

const STAGES = 5;
const KEPT_SHARE = 0.4;
const FINALISTS = 5;
const ALWAYS_SHOWN: Metric[] = ['seatAdvantage', 'skillGap', 'meanTurns'];

/** Takes in turn the best by their estimates, the best if luck is with them, and the safest. */
function select(aims: Aim[], candidates: Candidate[], count: number): Candidate[] {
  const rankings = ([0, 1, -1] as const).map((benefit) => rankBy(aims, candidates, benefit));
  return [...new Set(candidates.flatMap((_, rank) => rankings.map((ranking) => ranking[rank])))].slice(
    0,
    count,
  );
}

/** How many run in each stage. Each stage doubles their games. */
function fieldSizes(candidates: number): number[] {
  const sizes = Array.from({ length: STAGES }, (_, stage) => Math.ceil(candidates * KEPT_SHARE ** stage));
  return sizes.filter((size) => size > FINALISTS);
}

function verdictOf(aims: Aim[], metrics: Readings): Finalist['meetsAims'] {
  const holds = (benefit: 0 | -1): boolean => aims.every((aim) => excess(aim, metrics, benefit) <= 0);
  return holds(-1) ? 'yes' : holds(0) ? 'probably' : 'no';
}

/** Races the variants of a grid towards the aims, and confirms the best few on fresh deals. */
export async function tuneRules(options: TuneRulesOptions): Promise<TuneRulesResult> {
  const named = readPlayers(options, ['aims', 'vary', 'games', ...RUN_KEYS]);
  const rules = rulesFor(named.length, options);
  const aims = readAims(options.aims);
  const metrics = METRIC_NAMES.filter(
    (metric) => ALWAYS_SHOWN.includes(metric) || aims.some((aim) => aim.metric === metric),
  );
  const games = readDeals(options.games ?? 100_000, 1);
  if (games < 4000) throw new InputError(`games must be at least 4000 to tune rules, not ${games}.`);
  return runJobs(options, named, async (entrants, seed, begin) => {
    const vary = readAxes(options.vary, entrants);
    const option = Object.keys(vary).find((key) => key.includes('.'));
    if (option) throw new InputError(`${option} is not a rule. Tune it with: prsi-sim tune strategy`);
    const { variants, skipped } = gridOf(rules, entrants, vary);
    const sizes = fieldSizes(variants.length);
    const gamesBy = (stage: number): number => (stage < 0 ? 0 : Math.ceil(games / 2 ** (STAGES - 1 - stage)));
    const planned = sizes.reduce((sum, size, stage) => sum + size * (gamesBy(stage) - gamesBy(stage - 1)), 0);
    const heading = {
      kind: 'tune-rules' as const,
      rules,
      players: entrants.map(storedEntrant),
      vary,
      aims,
      metrics,
      gamesPerVariant: games,
    };
    const runner = await begin(
      { ...heading, axes: Object.keys(vary) },
      planned + Math.min(FINALISTS, variants.length) * games,
    );
    let gamesPlayed = 0;
    const play = async function* (
      field: Candidate[],
      dealSeed: string,
      before: number,
      upTo: number,
    ): AsyncGenerator<[Job & { candidate: Candidate }, Tally[]]> {
      const jobs = field.map((candidate) => {
        const [from, to] = [before, upTo].map((count) => Math.ceil(count / candidate.rules.players));
        return {
          candidate,
          rules: candidate.rules,
          lineup: candidate.lineup,
          seed: dealSeed,
          from,
          to,
          measure: needsMeter(metrics),
        };
      });
      for await (const played of playGrouped(runner, jobs)) {
        gamesPlayed += played[1].reduce((sum, tally) => sum + gamesIn(tally), 0);
        yield played;
      }
    };
    const candidates = variants.map((variant): Candidate => ({ ...variant, groups: [], metrics: {} }));
    let field = candidates;
    for (const stage of sizes.keys()) {
      for await (const [{ candidate }, groups] of play(field, seed, gamesBy(stage - 1), gamesBy(stage))) {
        for (const [at, tally] of groups.entries())
          candidate.groups[at] = at in candidate.groups ? addTallies(candidate.groups[at], tally) : tally;
        candidate.metrics = readingsOf(metrics, sampleOf(candidate.groups));
      }
      field = select(aims, field, sizes[stage + 1] ?? FINALISTS);
    }
    const confirmed: (Finalist & { match: MatchResult })[] = [];
    for await (const [job, groups] of play(field, `${seed}/confirm`, 0, games)) {
      const sample = sampleOf(groups);
      const readings = readingsOf(metrics, sample);
      const match = innerMatch(runner, job, sample.total);
      confirmed.push({
        values: job.candidate.values,
        rules: job.rules,
        metrics: readings,
        meetsAims: verdictOf(aims, readings),
        match,
      });
    }
    const ranked = rankBy(aims, confirmed, 0);
    const raced = candidates.filter(({ groups }) => groups.length > 0);
    return {
      ...heading,
      gamesPlayed,
      finalists: ranked.map(({ match: _, ...finalist }) => finalist),
      candidates: raced.map(({ values, groups, metrics: readings }) => ({
        values,
        games: gamesIn(sumOf(groups)),
        metrics: readings,
      })),
      skipped,
      matches: ranked.map(({ match }) => match),
    };
  });
}
