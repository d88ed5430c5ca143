import type { Rules } from '../engine/rules.js';
import { InputError } from '../input/errors.js';
import type { Values } from '../input/settings.js';
import { storedEntrant } from '../plugins/entrants.js';
import { checkKeys } from '../run/run-options.js';
import { Session } from '../run/session.js';
import type { Job } from '../sim/batch.js';
import { addTallies, gamesIn, type Tally } from '../sim/tally.js';
import { type Aim, excess, rankBy, readAims } from './aims.js';
import { gridOf, readAxes, type Variant, type Vary } from './grid.js';
import { innerMatch, playGrouped, sumOf } from './grouped.js';
import type { MatchResult } from './match-result.js';
import { METRIC_NAMES, type Metric, needsMeter, type Readings, readingsOf, sampleOf } from './metrics.js';
import { enterAll, LINEUP_KEYS, type LineupOptions, playersOf, readDeals, rulesFor } from './setup.js';
import type { GridResult } from './sweep.js';

export interface TuneRulesOptions extends LineupOptions {
  /** For example "seat advantage under 0.5 points, 20 to 30 turns, skill gap as large as possible". */
  aims: string | readonly string[];
  vary: Vary;
  /** For each finalist. Candidates start with a sixteenth of it. Default 100,000. */
  games?: number;
}

export interface Finalist {
  values: Values;
  rules: Rules;
  /** From fresh deals. */
  metrics: Readings;
  /** `yes` if the whole intervals are within the limits, `probably` if only the estimates are. */
  meetsAims: 'yes' | 'probably' | 'no';
}

export interface TuneRulesResult extends GridResult {
  kind: 'tune-rules';
  aims: Aim[];
  metrics: Metric[];
  gamesPlayed: number;
  /** Every variant as the race left it. Those that went far were picked for their figures, which flatters them. */
  candidates: { values: Values; games: number; metrics: Readings }[];
  /** Best first. If none meets the aims, the nearest first. */
  finalists: Finalist[];
  /** One for each finalist, in the same order. */
  matches: MatchResult[];
}

interface Runner extends Variant {
  groups: Tally[];
  metrics: Readings;
}

const ROUNDS = 5;
const KEPT_SHARE = 0.4;
const FINALISTS = 5;
const ALWAYS_SHOWN: Metric[] = ['seatAdvantage', 'skillGap', 'meanTurns'];

/** Takes in turn the best by their estimates, the best if luck is with them, and the safest. */
function select(aims: Aim[], runners: Runner[], count: number): Runner[] {
  const rankings = ([0, 1, -1] as const).map((benefit) => rankBy(aims, runners, benefit));
  return [...new Set(runners.flatMap((_, rank) => rankings.map((ranking) => ranking[rank])))].slice(0, count);
}

/** How many run in each round. Each round doubles their games. */
function fieldSizes(candidates: number): number[] {
  const sizes = Array.from({ length: ROUNDS }, (_, round) => Math.ceil(candidates * KEPT_SHARE ** round));
  return sizes.filter((size) => size > FINALISTS);
}

function verdictOf(aims: Aim[], metrics: Readings): Finalist['meetsAims'] {
  const holds = (benefit: 0 | -1): boolean => aims.every((aim) => excess(aim, metrics, benefit) <= 0);
  return holds(-1) ? 'yes' : holds(0) ? 'probably' : 'no';
}

/** Races the variants of a grid towards the aims, and confirms the best few on fresh deals. */
export async function tuneRules(options: TuneRulesOptions): Promise<TuneRulesResult> {
  checkKeys(options, [...LINEUP_KEYS, 'aims', 'vary', 'games']);
  const named = playersOf(options);
  const rules = rulesFor(named.length, options);
  const aims = readAims(options.aims);
  const metrics = METRIC_NAMES.filter(
    (metric) => ALWAYS_SHOWN.includes(metric) || aims.some((aim) => aim.metric === metric),
  );
  const games = readDeals(options.games ?? 100_000, 1);
  if (games < 4000) throw new InputError(`games must be at least 4000 to tune rules, not ${games}.`);
  return Session.run(options, named, async (session) => {
    const entries = await enterAll(session, named);
    const vary = readAxes(options.vary, entries);
    const option = Object.keys(vary).find((key) => key.includes('.'));
    if (option) throw new InputError(`${option} is not a rule. Tune it with: prsi-sim tune strategy`);
    const { variants, skipped } = gridOf(rules, entries, vary);
    const sizes = fieldSizes(variants.length);
    const gamesBy = (round: number): number => (round < 0 ? 0 : Math.ceil(games / 2 ** (ROUNDS - 1 - round)));
    const planned = sizes.reduce((sum, size, round) => sum + size * (gamesBy(round) - gamesBy(round - 1)), 0);
    const heading = {
      kind: 'tune-rules' as const,
      rules,
      players: entries.map(({ entrant }) => storedEntrant(entrant)),
      vary,
      aims,
      metrics,
      gamesPerVariant: games,
    };
    await session.begin(
      { ...heading, axes: Object.keys(vary) },
      planned + Math.min(FINALISTS, variants.length) * games,
    );

    let gamesPlayed = 0;
    const play = async function* (
      field: Runner[],
      seed: string,
      before: number,
      upTo: number,
    ): AsyncGenerator<[Job & { runner: Runner }, Tally[]]> {
      const jobs = field.map((runner) => {
        const [from, to] = [before, upTo].map((count) => Math.ceil(count / runner.rules.players));
        return {
          runner,
          rules: runner.rules,
          lineup: runner.lineup,
          seed,
          from,
          to,
          measure: needsMeter(metrics),
        };
      });
      for await (const played of playGrouped(session, jobs)) {
        gamesPlayed += played[1].reduce((sum, tally) => sum + gamesIn(tally), 0);
        yield played;
      }
    };
    const runners = variants.map((variant): Runner => ({ ...variant, groups: [], metrics: {} }));
    let field = runners;
    for (const round of sizes.keys()) {
      for await (const [{ runner }, groups] of play(
        field,
        session.seed,
        gamesBy(round - 1),
        gamesBy(round),
      )) {
        for (const [at, tally] of groups.entries())
          runner.groups[at] = at in runner.groups ? addTallies(runner.groups[at], tally) : tally;
        runner.metrics = readingsOf(metrics, sampleOf(runner.groups));
      }
      field = select(aims, field, sizes[round + 1] ?? FINALISTS);
    }
    const confirmed: (Finalist & { match: MatchResult })[] = [];
    for await (const [job, groups] of play(field, `${session.seed}/confirm`, 0, games)) {
      const sample = sampleOf(groups);
      const readings = readingsOf(metrics, sample);
      const match = innerMatch(session, job, sample.total);
      confirmed.push({
        values: job.runner.values,
        rules: job.rules,
        metrics: readings,
        meetsAims: verdictOf(aims, readings),
        match,
      });
    }
    const ranked = rankBy(aims, confirmed, 0);
    const raced = runners.filter(({ groups }) => groups.length > 0);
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
