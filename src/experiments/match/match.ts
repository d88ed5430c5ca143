import { InputError } from '../../engine/input/errors.js';
import type { MatchResult, SeriesResult } from '../../formats/results.js';
import { runJobs } from '../../run/jobs.js';
import { RUN_KEYS } from '../../run/plan.js';
import { storedEntrant } from '../../sim/batch.js';
import { matchBody } from '../../sim/match-result.js';
import { SERIES_KEYS, type SeriesChoice, seriesSetup } from '../../sim/series-setup.js';
import { sumOf } from '../../sim/tally.js';
import type { SprtBounds } from '../../stats/sprt.js';
import {
  DEFAULT_GAMES,
  fillSeats,
  type LineupOptions,
  MAX_GAMES,
  readDeals,
  readPlayers,
  rulesFor,
} from '../setup.js';
import { readTime, withinTime } from './time-limit.js';

export interface MatchOptions extends LineupOptions {
  /** Rounded up to whole deals. Default 10,000; with `sprt` or `time`, no cap. */
  games?: number;
  /** Stop as soon as it is known whether the first player is better than the second. */
  sprt?: boolean | Partial<SprtBounds>;
  /** Stop after this long, with the result so far: seconds, or text such as `10m`. */
  time?: number | string;
  /** A file for every game, one JSON line each. */
  log?: string;
}

export interface SeriesOptions extends LineupOptions, SeriesChoice, Pick<MatchOptions, 'log'> {
  /** How many series, rounded up so that everyone starts equally often. Default 1,000. */
  count?: number;
}

const sequential = () => import('./sequential.js');

/** Plays every deal once per rotation of the seats, and says who is better. */
export async function runMatch(options: MatchOptions): Promise<MatchResult> {
  const named = readPlayers(options, ['games', 'sprt', 'time', 'log', ...RUN_KEYS]);
  const rules = rulesFor(named.length, options);
  const bounds = options.sprt
    ? (await sequential()).readBounds(options.sprt === true ? {} : options.sprt)
    : undefined;
  const seconds = options.time === undefined ? undefined : readTime(options.time);
  const isOpen = bounds !== undefined || (seconds !== undefined && options.games === undefined);
  const deals = readDeals(options.games ?? (isOpen ? MAX_GAMES : DEFAULT_GAMES), rules.players);
  return runJobs(options, named, async (entrants, seed, begin) => {
    const lineup = fillSeats(entrants, rules.players);
    const games = deals * rules.players;
    const job = { rules, lineup, seed, from: 0, to: deals };
    const runner = await begin(
      { kind: 'match', rules, players: lineup.map(storedEntrant), games, sprt: bounds },
      { games: isOpen ? undefined : games, length: 'games' },
    );
    if (!bounds)
      return matchBody(
        job,
        sumOf(await withinTime(runner, seconds, () => runner.playAll([job])), rules.players),
      );
    const { playSequentially } = await sequential();
    const [tally, sprt] = await withinTime(runner, seconds, () => playSequentially(runner, job, bounds));
    return {
      ...matchBody(job, tally),
      sprt: { ...sprt, ...(options.games !== undefined && { maxGames: games }) },
    };
  });
}

/** A match with a whole series in place of each game. */
export async function runSeries(options: SeriesOptions): Promise<SeriesResult> {
  const named = readPlayers(options, [...SERIES_KEYS, 'count', 'log', ...RUN_KEYS]);
  const { rules, series } = seriesSetup(rulesFor(named.length, options), options);
  if (!series) throw new InputError('say which series: winner-fewer, loser-more or points.');
  const deals = readDeals(options.count ?? 1000, rules.players, 'count');
  return runJobs(options, named, async (entrants, seed, begin) => {
    const lineup = fillSeats(entrants, rules.players);
    const planned = deals * rules.players;
    const job = { rules, lineup, series, seed, from: 0, to: deals };
    const runner = await begin(
      { kind: 'series', rules, series, players: lineup.map(storedEntrant), count: planned },
      { games: planned, length: 'count' },
    );
    const tally = sumOf(await runner.playAll([job]), rules.players);
    const { games, turns, seats: _, ...match } = matchBody(job, tally);
    return { ...match, kind: 'series' as const, series, count: games, length: turns };
  });
}
