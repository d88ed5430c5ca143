import { InputError } from '../../engine/input/errors.js';
import { checkKeys } from '../../engine/input/names.js';
import { Stream } from '../../engine/rng.js';
import type { Tally } from '../../formats/parts.js';
import type { TuneStrategyResult } from '../../formats/results.js';
import { type PlayerInput, withOptions } from '../../host/plugins/entrants.js';
import { runJobs } from '../../run/jobs.js';
import { RUN_KEYS, type RunOptions } from '../../run/plan.js';
import { type Entrant, type Job, storedEntrant } from '../../sim/batch.js';
import { sumOf } from '../../sim/tally.js';
import { centreOf, learn, propose } from '../../stats/evolution.js';
import { around, jackknifeMargin, type Measured } from '../../stats/jackknife.js';
import { innerMatch, playGrouped } from '../grouped.js';
import { otherGamesOf, type Unlisted } from '../other-games.js';
import { fillSeats, type RuleOptions, readDeals, rulesFor } from '../setup.js';
import type { Vary } from '../variants/grid.js';
import { type Counts, countsOf, leastMargin, sampleOf } from '../variants/metrics.js';
import { tunablesOf, withEachFile } from './search-space.js';

export interface TuneStrategyOptions extends RunOptions, RuleOptions {
  /** Its options are where the search starts. */
  strategy: PlayerInput;
  /** Each is met at a table of its own, and counts equally. Default: `greedy`. */
  against?: readonly PlayerInput[];
  /** The options to tune, each with a range, a list, or empty text for the declared range. Default: all. */
  vary?: Vary;
  /** The whole budget, confirmation included. Default 1,000,000. */
  games?: number;
}

const GENERATIONS = 16;
const PAIRS = 8;
const CONFIRMATION_SHARE = 0.25;

const winRate = ({ wins, games }: Counts): number => wins[0] / Math.max(1, games);

/** Each side has one list of groups for each opponent. */
function compare(sides: Tally[][][]): TuneStrategyResult['confirmation'] {
  const [tuned, start] = sides.map((tables) =>
    sampleOf(tables[0].map((_, group) => sumOf(tables.map((groups) => groups[group])))),
  );
  const measure = (of: (mine: Counts, theirs: Counts) => number, least: number): Measured => {
    const margin = jackknifeMargin(tuned.leftOut.map((mine, group) => of(mine, start.leftOut[group])));
    const widest = Math.max(margin, leastMargin(tuned.total.deals));
    return around(of(tuned.counts, start.counts), widest, [least, 1]);
  };
  return {
    tuned: measure((mine) => winRate(mine), 0),
    start: measure((_, theirs) => winRate(theirs), 0),
    gain: measure((mine, theirs) => winRate(mine) - winRate(theirs), -1),
  };
}

/** Searches a strategy's options within a budget of games, and confirms the winner on fresh deals. */
export async function tuneStrategy(options: TuneStrategyOptions): Promise<TuneStrategyResult> {
  checkKeys(options, ['strategy', 'against', 'vary', 'games', 'preset', 'rules', ...RUN_KEYS]);
  const inputs = [options.strategy, ...(options.against?.length ? options.against : ['greedy'])];
  const rules = rulesFor(2, options);
  const budget = readDeals(options.games ?? 1_000_000, 1);
  const gamesPerDeal = rules.players * (inputs.length - 1);
  const trials = GENERATIONS * 2 * PAIRS;
  const trialDeals = Math.floor((budget * (1 - CONFIRMATION_SHARE)) / trials / gamesPerDeal);
  if (trialDeals < 1)
    throw new InputError(
      `games must be at least ${Math.ceil((trials * gamesPerDeal) / (1 - CONFIRMATION_SHARE))} to tune here, not ${budget}.`,
    );
  const finalDeals = Math.floor((budget / gamesPerDeal - trials * trialDeals) / 2);
  return runJobs(options, inputs, async ([start, ...opponents], seed, begin) => {
    const tunables = tunablesOf(start, options.vary);
    const entrantAt = (point: number[]): Entrant =>
      withOptions(
        start,
        tunables.map((tunable, at) => [tunable.name, tunable.valueAt(point[at])]),
      );
    const lineupsOf = (entrant: Entrant): Entrant[][] =>
      opponents.map((opponent) => fillSeats([entrant, opponent], rules.players));
    const jobsOf = (entrant: Entrant, dealSeed: string, from: number, deals: number): Job[] =>
      lineupsOf(entrant).map((lineup) => ({ rules, lineup, seed: dealSeed, from, to: from + deals }));
    const heading = {
      kind: 'tune-strategy' as const,
      rules,
      start: storedEntrant(start),
      against: opponents.map(storedEntrant),
      vary: Object.fromEntries(tunables.map(({ name, range }) => [name, range])),
      budget,
    };
    const runner = await begin(
      { ...heading, axes: Object.keys(heading.vary) },
      {
        games: (trials * trialDeals + 2 * finalDeals) * gamesPerDeal,
        variants: withEachFile(start, tunables),
      },
    );
    const rng = Stream.from(`${seed}/search`);
    const generations: TuneStrategyResult['generations'] = [];
    let dimensions = tunables.map((tunable) => tunable.start);
    let tuned = start;
    let gamesPlayed = 0;
    const searched: Unlisted[] = [];
    while (generations.length < GENERATIONS) {
      // A generation's candidates share their deals, and no two generations do.
      const candidates = propose(dimensions, PAIRS, () => rng.fraction());
      const from = generations.length * trialDeals;
      const jobs = candidates.flatMap((point) => jobsOf(entrantAt(point), seed, from, trialDeals));
      const tallies = await runner.playAll(jobs);
      if (runner.isStopped) break;
      // The candidates go by the name of the start, or each would get a sentence of its own.
      for (const [at, tally] of tallies.entries())
        searched.push({ lineup: lineupsOf(start)[at % opponents.length], tally });
      const scores = candidates.map((_, at) =>
        winRate(countsOf(sumOf(tallies.slice(at * opponents.length, (at + 1) * opponents.length)))),
      );
      dimensions = learn(dimensions, candidates, scores);
      tuned = entrantAt(centreOf(dimensions));
      const all = countsOf(sumOf(tallies));
      gamesPlayed += all.games;
      generations.push({ games: gamesPlayed, winRate: winRate(all), options: tuned.options });
    }
    const jobs = [tuned, start].flatMap((entrant) => jobsOf(entrant, `${seed}/confirm`, 0, finalDeals));
    const finals = await playGrouped(runner, jobs);
    const matches = finals.flatMap((groups, at) =>
      groups.length > 0 ? innerMatch(runner, jobs[at], sumOf(groups)) : [],
    );
    gamesPlayed += matches.reduce((sum, { games }) => sum + games, 0);
    const confirmation = runner.isStopped
      ? undefined
      : compare([finals.slice(0, opponents.length), finals.slice(opponents.length)]);
    return {
      ...heading,
      gamesPlayed,
      generations,
      tuned: storedEntrant(tuned),
      confirmation,
      matches,
      ...otherGamesOf(searched),
    };
  });
}
