import type { Rules } from '../engine/rules.js';
import { findName } from '../input/names.js';
import type { Values } from '../input/settings.js';
import { storedEntrant } from '../plugins/entrants.js';
import { checkKeys } from '../run/run-options.js';
import { type Envelope, Session } from '../run/session.js';
import type { Entrant } from '../sim/batch.js';
import { type Axes, gridOf, readAxes, type Skipped, type Variant, type Vary, variantOf } from './grid.js';
import { innerMatch, playGrouped } from './grouped.js';
import type { MatchResult } from './match-result.js';
import {
  METRIC_NAMES,
  type Metric,
  needsMeter,
  type Readings,
  readingsOf,
  type Sample,
  sampleOf,
} from './metrics.js';
import {
  DEFAULT_GAMES,
  enterAll,
  LINEUP_KEYS,
  type LineupOptions,
  playersOf,
  readDeals,
  rulesFor,
} from './setup.js';

export interface SweepOptions extends LineupOptions {
  vary: Vary;
  /** For each variant. Default 10,000. */
  games?: number;
  /** Default: all. */
  metrics?: readonly Metric[];
}

/** What a sweep and a rule tuning have in common. */
export interface GridResult extends Envelope {
  /** The base rules. */
  rules: Rules;
  /** The strategies as named, before any is repeated or varied. */
  players: Entrant[];
  vary: Axes;
  /** As asked for. Each variant rounds it up to whole deals. */
  gamesPerVariant: number;
  skipped: Skipped[];
}

export interface SweepResult extends GridResult {
  kind: 'sweep';
  metrics: Metric[];
  base: Readings;
  variants: { values: Values; metrics: Readings }[];
  /** One for each variant, in the same order. */
  matches: MatchResult[];
}

const identityOf = ({ rules, lineup }: Variant): string =>
  JSON.stringify([rules, lineup.map((entrant) => entrant.spec)]);

/** Plays every variant of a grid on the same deals, and compares each with the base rules. */
export async function runSweep(options: SweepOptions): Promise<SweepResult> {
  checkKeys(options, [...LINEUP_KEYS, 'vary', 'games', 'metrics']);
  const named = playersOf(options);
  const rules = rulesFor(named.length, options);
  const gamesPerVariant = readDeals(options.games ?? DEFAULT_GAMES, 1);
  const asked = options.metrics?.map((metric) => findName('metric', metric, METRIC_NAMES));
  const metrics = METRIC_NAMES.filter((metric) => !asked?.length || asked.includes(metric));
  return Session.run(options, named, async (session) => {
    const entries = await enterAll(session, named);
    const vary = readAxes(options.vary, entries);
    const { variants, skipped } = gridOf(rules, entries, vary);
    const base = variantOf(rules, entries, {});
    const twin = variants.find((variant) => identityOf(variant) === identityOf(base));
    const jobs = [twin ?? base, ...variants.filter((variant) => variant !== twin)].map((variant) => {
      const to = readDeals(gamesPerVariant, variant.rules.players);
      return {
        variant,
        rules: variant.rules,
        lineup: variant.lineup,
        seed: session.seed,
        from: 0,
        to,
        measure: needsMeter(metrics),
      };
    });
    const heading = {
      kind: 'sweep' as const,
      rules,
      players: entries.map(({ entrant }) => storedEntrant(entrant)),
      vary,
      gamesPerVariant,
      metrics,
    };
    const hashes = [...new Set(variants.flatMap(({ lineup }) => lineup.flatMap(({ hash }) => hash ?? [])))];
    await session.begin(
      { ...heading, hashes, axes: Object.keys(vary) },
      jobs.reduce((games, job) => games + job.to * job.rules.players, 0),
    );

    let baseSample: Sample | undefined;
    const played = new Map<Variant, { metrics: Readings; match: MatchResult }>();
    for await (const [job, groups] of playGrouped(session, jobs)) {
      const sample = sampleOf(groups);
      baseSample ??= sample;
      played.set(job.variant, {
        metrics: readingsOf(metrics, sample, baseSample),
        match: innerMatch(session, job, sample.total),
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
