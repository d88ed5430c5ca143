import { InputError } from '../../engine/input/errors.js';
import { METRIC_NAMES, type Metric } from '../../formats/constants.js';
import type { Finalist, TuneRulesResult } from '../../formats/results.js';
import { builtInEntrant } from '../../host/plugins/entrants.js';
import { NO_SIMD } from '../../kernel/compiled.js';
import { hasKernel } from '../../kernel/kernel.js';
import { type JobRunner, runJobs } from '../../run/jobs.js';
import { RUN_KEYS } from '../../run/plan.js';
import { isPlayerOption, TRAINED_PLAYER } from '../../sim/flags.js';
import { gamesIn, sumOf } from '../../sim/tally.js';
import { GROUPS } from '../../stats/jackknife.js';
import { CAST, examine, HEALTH_GAMES } from '../health/examine.js';
import { otherGamesOf } from '../other-games.js';
import { readDeals } from '../setup.js';
import { gridOf, gridToStore, readAxes, type Variant, type Vary, warnOfVoided } from '../variants/grid.js';
import { isCrowded, measuresOf } from '../variants/measured.js';
import { conditionsOf, type PairOptions, readPairs } from '../variants/pairs.js';
import { tiedWithFirst } from '../variants/ranking.js';
import { readAims } from './aims.js';
import { plannedGames, Race } from './race.js';

export interface TuneRulesOptions extends PairOptions {
  /** For example "seat advantage under 0.5 points, 20 to 30 turns, skill gap as large as possible". */
  aims: string | readonly string[];
  vary: Vary;
  /** For each finalist. Candidates start with a sixteenth of it, and a limit in doubt gets up to 16 times as many. Default 100,000. */
  games?: number;
}

const ALWAYS_SHOWN: Metric[] = ['seatAdvantage', 'skillGap', 'meanTurns'];

/** A checkpoint knows jobs only by their order, so this must rise whenever the race comes to choose others. */
const RACE = 2;

/** Its jobs come after all of the race's, so a checkpoint that lacks them still fits. */
async function healthOf(
  runner: JobRunner,
  winner: Variant[],
  games: number,
  turnSeconds?: number,
): Promise<TuneRulesResult['health']> {
  if (!hasKernel()) {
    runner.run.witness.warn(`No cheap tricks were tried: that needs ${TRAINED_PLAYER}, and ${NO_SIMD}`);
    return undefined;
  }
  const bySize = new Map(winner.map(({ rules }) => [rules.players, rules]));
  const cast = await Promise.all([...CAST, TRAINED_PLAYER].map((name) => builtInEntrant(name)));
  const { matches, ...health } = await examine(
    runner,
    [...bySize.values()],
    cast,
    Math.min(games, HEALTH_GAMES),
    turnSeconds,
  );
  return { ...health, gamesPlayed: matches.reduce((sum, match) => sum + match.games, 0) };
}

/** Races the variants of a grid towards the aims, and confirms the best few on fresh deals. */
export async function tuneRules(options: TuneRulesOptions): Promise<TuneRulesResult> {
  const { inputs, rules, tableSizes, lineupsOf } = readPairs(options, ['aims', 'vary', 'games', ...RUN_KEYS]);
  // A slip in an aim is told at once, though what "fair" means must wait for the grid.
  readAims(options.aims);
  const games = readDeals(options.games ?? 100_000, 1);
  if (games < 4000) throw new InputError(`games must be at least 4000 to tune rules, not ${games}.`);
  return runJobs(options, inputs, async (entrants, _seed, begin) => {
    const lineups = lineupsOf(entrants);
    const vary = readAxes(options.vary, lineups[0]);
    const option = Object.keys(vary).find(isPlayerOption);
    if (option) throw new InputError(`${option} is not a rule. Tune it with: prsi-sim tune strategy`);
    const conditions = conditionsOf(options, lineups, vary, tableSizes);
    const { variants, skipped } = gridOf(conditions, vary);
    const aims = readAims(options.aims, isCrowded(variants.flat()));
    const metrics = METRIC_NAMES.filter(
      (metric) => ALWAYS_SHOWN.includes(metric) || aims.some((aim) => aim.metric === metric),
    );
    const measures = measuresOf(metrics, true, variants.flat(), options.turnSeconds);
    // Only with an aim does the time of a turn decide which games are played.
    const turnSeconds = metrics.includes('minutes') ? measures.turnSeconds : undefined;
    const stored = gridToStore(options, lineups, vary, tableSizes);
    const heading = { kind: 'tune-rules' as const, rules, ...stored, aims, metrics, gamesPerVariant: games };
    const runner = await begin(
      {
        ...heading,
        aims: aims.map(({ text: _, ...aim }) => aim),
        turnSeconds,
        axes: Object.keys(vary),
        race: RACE,
      },
      {
        games: conditions.length * plannedGames(variants.length, games),
        length: 'race',
        // Every race starts with the whole grid.
        regroup: (tallies, race) =>
          race === RACE ? tallies : tallies.slice(0, variants.flat().length * GROUPS),
      },
    );
    const withFirstPair = variants.map(([first]) => first);
    warnOfVoided(runner.run, withFirstPair);
    const race = new Race(runner, { ...heading, ...measures }, variants);
    const ranked = await race.findFinalists();
    const finalists = ranked.map((entry) => race.finalistOf(entry));
    const tied = tiedWithFirst(aims, finalists);
    const health = ranked[0] && (await healthOf(runner, ranked[0].variants, games, measures.turnSeconds));
    const raced = race.candidates.filter((candidate) => candidate.games > 0);
    return {
      ...heading,
      ...measures,
      stronger: race.stronger,
      gamesPlayed: race.gamesPlayed,
      finalists: finalists.map((one): Finalist => (tied.includes(one) ? { ...one, isLevel: true } : one)),
      candidates: raced.map(({ variants: [{ values }], groups, metrics: readings, levels }) => ({
        values,
        games: gamesIn(sumOf(groups[0])),
        metrics: readings,
        ...(levels && { levels }),
      })),
      ...(health && { health }),
      skipped,
      matches: conditions.flatMap((_, at) => ranked.map((entry) => race.matchOf(entry, at))),
      ...otherGamesOf(race.gamesBeside(ranked)),
    };
  });
}
