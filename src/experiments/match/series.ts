import { InputError } from '../../engine/input/errors.js';
import type { SeriesResult } from '../../formats/results.js';
import { runJobs } from '../../run/jobs.js';
import { RUN_KEYS } from '../../run/plan.js';
import { storedEntrant } from '../../sim/batch.js';
import { matchBody } from '../../sim/match-result.js';
import { SERIES_KEYS, type SeriesChoice, seriesSetup } from '../../sim/series-setup.js';
import { sumOf } from '../grouped.js';
import { fillSeats, type LineupOptions, readDeals, readPlayers, rulesFor } from '../setup.js';

export interface SeriesOptions extends LineupOptions, SeriesChoice {
  /** How many series, rounded up so that everyone starts equally often. Default 1,000. */
  count?: number;
  /** A file for every game, one JSON line each. */
  log?: string;
}

/** Plays whole series, each once per rotation of the seats. */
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
    const {
      games,
      turns,
      seats: _,
      ...match
    } = matchBody(job, sumOf(await runner.playAll([job]), rules.players));
    return { ...match, kind: 'series' as const, series, count: games, length: turns };
  });
}
