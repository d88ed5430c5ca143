import { within } from '../../engine/input/errors.js';
import { findName } from '../../engine/input/names.js';
import { METRIC_NAMES, type Metric, USUAL_METRICS } from '../../formats/constants.js';
import type { Tally } from '../../formats/parts.js';
import type { MatchResult, PairResult, Readings, SweepResult } from '../../formats/results.js';
import { pairText } from '../../host/plugins/pairs.js';
import { type JobRunner, runJobs } from '../../run/jobs.js';
import { RUN_KEYS } from '../../run/plan.js';
import type { Job } from '../../sim/batch.js';
import { lastsIn, sumOf } from '../../sim/tally.js';
import { innerMatch, playGrouped, regroup } from '../grouped.js';
import { otherGamesOf, type Unlisted } from '../other-games.js';
import { DEFAULT_GAMES, readDeals } from '../setup.js';
import {
  gridOf,
  gridToStore,
  readAxes,
  type Variant,
  type Vary,
  variantOf,
  warnOfVoided,
} from '../variants/grid.js';
import { areUsual, measuresOf, metricsIn } from '../variants/measured.js';
import {
  isAboutLast,
  type LeftOut,
  leftOutOf,
  needsMeter,
  readingsOf,
  type Sample,
  type Side,
  sampleOf,
  strongerIn,
} from '../variants/metrics.js';
import { conditionsOf, type PairOptions, readPairs } from '../variants/pairs.js';
import { isAboutPlayers, optionEffectsOf, type SweepSetting, variedOptions } from './effects.js';

export interface SweepOptions extends PairOptions {
  vary: Vary;
  /** For each variant and pair. Default 10,000. */
  games?: number;
  /** Default: the usual ones, and those that the tables call for. */
  metrics?: readonly Metric[];
}

/** One condition's part of the sweep. */
interface Planned extends Pick<PairResult, 'skipped'> {
  variants: Variant[];
  /** The base rules first. */
  jobs: (Job & { variant: Variant })[];
}

const identityOf = ({ rules, lineup }: Variant): string =>
  JSON.stringify([rules, lineup.map((entrant) => entrant.spec)]);

function readMetrics(given: SweepOptions['metrics']): Metric[] {
  const asked = given?.map((metric) => findName('metric', metric, METRIC_NAMES));
  return asked?.length ? METRIC_NAMES.filter((metric) => asked.includes(metric)) : [...USUAL_METRICS];
}

/** `tallies` are those of its jobs, in groups. */
function pairResultOf(
  runner: JobRunner,
  setting: SweepSetting,
  { variants, jobs, skipped }: Planned,
  tallies: Tally[][],
): { result: PairResult; stronger: Side; matches: MatchResult[]; unlisted: Unlisted[] } {
  const metrics = metricsIn(setting);
  const isBaseApart = jobs.length > variants.length;
  const stronger = isAboutPlayers(setting) ? 0 : strongerIn(tallies.slice(Number(isBaseApart)));
  const hasEffects = variedOptions(setting).length > 1;
  let baseSample: Sample | undefined;
  const played = new Map<Variant, { metrics: Readings; leftOut: LeftOut; match: MatchResult }>();
  for (const [at, groups] of tallies.entries()) {
    if (groups.length === 0) continue;
    const job = jobs[at];
    const sample = sampleOf(groups, stronger, setting.turnSeconds);
    baseSample ??= sample;
    played.set(job.variant, {
      metrics: readingsOf(metrics, sample, baseSample),
      leftOut: leftOutOf(hasEffects ? metrics : [], sample),
      match: innerMatch(runner, job, sample.total, job.variant.preset),
    });
  }
  const rows = variants.flatMap((variant) => {
    const row = played.get(variant);
    return row ? { values: variant.values, ...row } : [];
  });
  const result = {
    base: baseSample ? readingsOf(metrics, baseSample) : {},
    variants: rows.map(({ values, metrics: readings }) => ({ values, metrics: readings })),
    skipped,
    ...(hasEffects && optionEffectsOf(setting, rows)),
  };
  const [{ lineup }] = jobs;
  const unlisted = isBaseApart ? [{ lineup, tally: sumOf(tallies[0], lineup.length) }] : [];
  return { result, stronger, matches: rows.map((row) => row.match), unlisted };
}

/** Plays every variant of a grid with each lineup on the same deals, and compares it with the base rules. */
export async function runSweep(options: SweepOptions): Promise<SweepResult> {
  const { inputs, rules, tableSizes, lineupsOf } = readPairs(options, [
    'vary',
    'games',
    'metrics',
    ...RUN_KEYS,
  ]);
  const gamesPerVariant = readDeals(options.games ?? DEFAULT_GAMES, 1);
  const metrics = readMetrics(options.metrics);
  return runJobs(options, inputs, async (entrants, seed, begin) => {
    const lineups = lineupsOf(entrants);
    const [vary] = lineups.map((lineup) => readAxes(options.vary, lineup));
    const conditions = conditionsOf(options, lineups, vary, tableSizes);
    const planned = conditions.map((condition): Planned => {
      const { lineup, size } = condition;
      const plan = () => ({ base: variantOf(condition.base, lineup, {}), grid: gridOf([condition], vary) });
      const culprits = [
        ...(lineups.length > 1 ? [`the pair ${pairText(lineup.map(({ spec }) => spec))}`] : []),
        ...(conditions.length > lineups.length ? [`the table size ${size}`] : []),
      ];
      const { base, grid } = conditions.length > 1 ? within(`drop ${culprits.join(' or ')}`, plan) : plan();
      const variants = grid.variants.flat();
      const twin = variants.find((variant) => identityOf(variant) === identityOf(base));
      const jobs = [twin ?? base, ...variants.filter((variant) => variant !== twin)].map((variant) => ({
        variant,
        rules: variant.rules,
        lineup: variant.lineup,
        seed,
        from: 0,
        to: readDeals(gamesPerVariant, variant.rules.players),
        measure: needsMeter(metrics),
      }));
      return { variants, skipped: grid.skipped, jobs };
    });
    const jobs = planned.flatMap((pair) => pair.jobs);
    const variants = planned.flatMap((pair) => pair.variants);
    const stored = gridToStore(options, lineups, vary, tableSizes);
    const heading = { kind: 'sweep' as const, rules, ...stored, gamesPerVariant, metrics };
    const measures = measuresOf(metrics, areUsual(metrics), jobs, options.turnSeconds);
    const runner = await begin(
      { ...heading, axes: Object.keys(vary) },
      {
        games: jobs.reduce((games, job) => games + job.to * job.rules.players, 0),
        variants: [...new Set(variants.flatMap(({ lineup }) => lineup))],
        length: 'gamesPerVariant',
        regroup: (tallies, games) => regroup(tallies, games, jobs),
      },
    );
    warnOfVoided(runner.run, variants);
    const tallies = await playGrouped(runner, jobs);
    // Deals from an older checkpoint have no last places, and the variants must be compared on the same ones.
    if (measures.addedMetrics?.some(isAboutLast) && !tallies.flat().every(lastsIn))
      measures.addedMetrics = measures.addedMetrics.filter((metric) => !isAboutLast(metric));
    const played = planned.map((pair, at) => {
      const setting = {
        ...heading,
        ...measures,
        preset: runner.run.plan.preset,
        players: conditions[at].lineup,
      };
      return pairResultOf(runner, setting, pair, tallies.splice(0, pair.jobs.length));
    });
    const results = played.map(({ result }) => result);
    return {
      ...heading,
      ...measures,
      ...(!isAboutPlayers(heading) && { stronger: played.map(({ stronger }) => stronger) }),
      ...results[0],
      ...(results.length > 1 && { levels: results }),
      matches: played.flatMap(({ matches }) => matches),
      ...otherGamesOf(played.flatMap(({ unlisted }) => unlisted)),
    };
  });
}
