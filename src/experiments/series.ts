import { InputError } from '../input/errors.js';
import { storedEntrant } from '../plugins/entrants.js';
import { checkKeys } from '../run/run-options.js';
import { Session } from '../run/session.js';
import type { SeriesFormat } from '../sim/series.js';
import { sumOf } from './grouped.js';
import { type Lengths, type MatchResult, matchBody } from './match-result.js';
import {
  enterAll,
  fillSeats,
  LINEUP_KEYS,
  type LineupOptions,
  playersOf,
  readDeals,
  rulesFor,
  type SeriesChoice,
  seriesSetup,
} from './setup.js';

export interface SeriesOptions extends LineupOptions, SeriesChoice {
  /** How many series, rounded up so that everyone starts equally often. Default 1,000. */
  count?: number;
  /** A file for every game, one JSON line each. */
  log?: string;
}

/** Wins are series won. In `loser-more`, everyone but the loser wins. */
export interface SeriesResult extends Omit<MatchResult, 'kind' | 'games' | 'turns' | 'seats' | 'sprt'> {
  kind: 'series';
  series: SeriesFormat;
  count: number;
  /** In games. */
  length: Lengths;
}

/** Plays whole series, each once per rotation of the seats. */
export async function runSeries(options: SeriesOptions): Promise<SeriesResult> {
  checkKeys(options, [...LINEUP_KEYS, 'series', 'maxGames', 'count', 'log']);
  const named = playersOf(options);
  const { rules, series } = seriesSetup(rulesFor(named.length, options), options);
  if (!series) throw new InputError('say which series: winner-fewer or loser-more.');
  const deals = readDeals(options.count ?? 1000, rules.players, 'count');
  return Session.run(options, named, async (session) => {
    const lineup = fillSeats(await enterAll(session, named), rules.players).map((entry) => entry.entrant);
    const planned = deals * rules.players;
    await session.begin(
      { kind: 'series', rules, series, players: lineup.map(storedEntrant), count: planned },
      planned,
    );
    const job = { rules, lineup, series, seed: session.seed, from: 0, to: deals };
    const {
      games,
      turns,
      seats: _,
      ...match
    } = matchBody(job, sumOf(await session.playAll([job]), rules.players));
    return { ...match, kind: 'series' as const, series, count: games, length: turns };
  });
}
