import { METRIC_NAMES, type Metric } from '../formats/constants.js';
import type { Finalist, TuneRulesResult } from '../formats/results.js';
import { InputError } from '../input/errors.js';
import { runJobs } from '../run/jobs.js';
import { RUN_KEYS } from '../run/plan.js';
import { storedEntrant } from '../sim/batch.js';
import { gamesIn } from '../sim/tally.js';
import { readAims } from './aims.js';
import { gridOf, readAxes, type Vary } from './grid.js';
import { sumOf } from './grouped.js';
import { findFinalists, plannedGames, Race } from './race.js';
import { levelWithFirst } from './ranking.js';
import { type LineupOptions, readDeals, readPlayers, rulesFor } from './setup.js';

export interface TuneRulesOptions extends LineupOptions {
  /** For example "seat advantage under 0.5 points, 20 to 30 turns, skill gap as large as possible". */
  aims: string | readonly string[];
  vary: Vary;
  /** For each finalist. Candidates start with a sixteenth of it. Default 100,000. */
  games?: number;
}

const ALWAYS_SHOWN: Metric[] = ['seatAdvantage', 'skillGap', 'meanTurns'];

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
  return runJobs(options, named, async (entrants, _seed, begin) => {
    const vary = readAxes(options.vary, entrants);
    const option = Object.keys(vary).find((key) => key.includes('.'));
    if (option) throw new InputError(`${option} is not a rule. Tune it with: prsi-sim tune strategy`);
    const { variants, skipped } = gridOf(rules, entrants, vary);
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
      { games: plannedGames(variants.length, games) },
    );
    const race = new Race(runner, heading, variants);
    const ranked = await findFinalists(race, runner, aims);
    const level = levelWithFirst(aims, ranked);
    const raced = race.candidates.filter(({ groups }) => groups.length > 0);
    return {
      ...heading,
      gamesPlayed: race.gamesPlayed,
      finalists: ranked.map((one): Finalist => {
        const { match: _match, isUnwinnable: _isUnwinnable, ...finalist } = one;
        return level.includes(one) ? { ...finalist, isLevel: true } : finalist;
      }),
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
