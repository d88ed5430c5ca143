import { METRIC_NAMES, type Metric, USUAL_METRICS } from '../formats/constants.js';
import type { MatchResult, Readings, SweepResult } from '../formats/results.js';
import { findName } from '../input/names.js';
import { runJobs } from '../run/jobs.js';
import { RUN_KEYS } from '../run/plan.js';
import { storedEntrant } from '../sim/batch.js';
import { gridOf, readAxes, type Variant, type Vary, variantOf } from './grid.js';
import { innerMatch, playGrouped, regroup } from './grouped.js';
import { needsMeter, readingsOf, type Sample, sampleOf } from './metrics.js';
import { DEFAULT_GAMES, type LineupOptions, readDeals, readPlayers, rulesFor } from './setup.js';

export interface SweepOptions extends LineupOptions {
  vary: Vary;
  /** For each variant. Default 10,000. */
  games?: number;
  /** Default: all but `seatSpread`. */
  metrics?: readonly Metric[];
}

const identityOf = ({ rules, lineup }: Variant): string =>
  JSON.stringify([rules, lineup.map((entrant) => entrant.spec)]);

/** Plays every variant of a grid on the same deals, and compares each with the base rules. */
export async function runSweep(options: SweepOptions): Promise<SweepResult> {
  const named = readPlayers(options, ['vary', 'games', 'metrics', ...RUN_KEYS]);
  const rules = rulesFor(named.length, options);
  const gamesPerVariant = readDeals(options.games ?? DEFAULT_GAMES, 1);
  const asked = options.metrics?.map((metric) => findName('metric', metric, METRIC_NAMES));
  const metrics = asked?.length
    ? METRIC_NAMES.filter((metric) => asked.includes(metric))
    : [...USUAL_METRICS];
  return runJobs(options, named, async (entrants, seed, begin) => {
    const vary = readAxes(options.vary, entrants);
    const { variants, skipped } = gridOf(rules, entrants, vary);
    const base = variantOf(rules, entrants, {});
    const twin = variants.find((variant) => identityOf(variant) === identityOf(base));
    const jobs = [twin ?? base, ...variants.filter((variant) => variant !== twin)].map((variant) => {
      const to = readDeals(gamesPerVariant, variant.rules.players);
      return {
        variant,
        rules: variant.rules,
        lineup: variant.lineup,
        seed,
        from: 0,
        to,
        measure: needsMeter(metrics),
      };
    });
    const heading = {
      kind: 'sweep' as const,
      rules,
      players: entrants.map(storedEntrant),
      vary,
      gamesPerVariant,
      metrics,
    };
    const hashes = [...new Set(variants.flatMap(({ lineup }) => lineup.flatMap(({ hash }) => hash ?? [])))];
    const sizesFor = (games: number): number[] => jobs.map((job) => readDeals(games, job.rules.players));
    const runner = await begin(
      { ...heading, hashes, axes: Object.keys(vary) },
      {
        games: jobs.reduce((games, job) => games + job.to * job.rules.players, 0),
        variants: [...new Set(variants.flatMap(({ lineup }) => lineup))],
        length: 'gamesPerVariant',
        regroup: (tallies, games) => regroup(tallies, sizesFor(games), sizesFor(gamesPerVariant), 'by-job'),
      },
    );
    let baseSample: Sample | undefined;
    const played = new Map<Variant, { metrics: Readings; match: MatchResult }>();
    for (const [at, groups] of (await playGrouped(runner, jobs)).entries()) {
      if (groups.length === 0) continue;
      const job = jobs[at];
      const sample = sampleOf(groups);
      baseSample ??= sample;
      played.set(job.variant, {
        metrics: readingsOf(metrics, sample, baseSample),
        match: innerMatch(runner, job, sample.total),
      });
    }
    const rows = variants.flatMap((variant) => {
      const row = played.get(variant);
      return row ? { values: variant.values, ...row } : [];
    });
    return {
      ...heading,
      base: baseSample ? readingsOf(metrics, baseSample) : {},
      variants: rows.map(({ values, metrics: readings }) => ({ values, metrics: readings })),
      skipped,
      matches: rows.map((row) => row.match),
    };
  });
}
