import type { Rules } from '../engine/rules.js';
import { InputError } from '../input/errors.js';
import { storedEntrant } from '../plugins/entrants.js';
import { checkKeys } from '../run/run-options.js';
import { type Envelope, Session } from '../run/session.js';
import type { Entrant, Job } from '../sim/batch.js';
import type { Tally } from '../sim/tally.js';
import { groupsOf, innerMatch, sumOf } from './grouped.js';
import type { MatchResult } from './match-result.js';
import {
  DEFAULT_GAMES,
  enterAll,
  LINEUP_KEYS,
  type LineupOptions,
  playersOf,
  readDeals,
  rulesFor,
} from './setup.js';
import { type Standings, standingsOf } from './standings.js';

export interface TournamentOptions extends LineupOptions {
  /** At each table. Default 10,000. The `players` rule sets a table's size, by default 2. */
  games?: number;
  /** Only the tables at which the first strategy sits. */
  gauntlet?: boolean;
}

export interface TournamentResult extends Envelope, Standings {
  kind: 'tournament';
  rules: Rules;
  players: Entrant[];
  gauntlet: boolean;
  gamesPerMatch: number;
  matches: MatchResult[];
}

const MAX_ENTRANTS = 40;
const MAX_TABLES = 2000;

function* choose(count: number, size: number, from = 0): Generator<number[]> {
  if (size === 0) yield [];
  for (let first = from; size > 0 && first <= count - size; first++) {
    for (const rest of choose(count, size - 1, first + 1)) yield [first, ...rest];
  }
}

function tablesOf(entrants: number, seats: number, gauntlet: boolean): number[][] {
  if (entrants < seats)
    throw new InputError(
      `tables of ${seats} need at least ${seats} strategies, not ${entrants}. One may be named twice.`,
    );
  if (entrants > MAX_ENTRANTS)
    throw new InputError(`a tournament takes at most ${MAX_ENTRANTS} strategies, not ${entrants}.`);
  const tables: number[][] = [];
  for (const table of choose(entrants, seats)) {
    if (gauntlet && table[0] !== 0) break;
    if (tables.push(table) > MAX_TABLES)
      throw new InputError(`the tournament has more than the limit of ${MAX_TABLES} tables.`);
  }
  return tables;
}

/** Seats every combination of the strategies on the same deals, and rates them in one joint fit. */
export async function runTournament(options: TournamentOptions): Promise<TournamentResult> {
  checkKeys(options, [...LINEUP_KEYS, 'games', 'gauntlet']);
  const named = playersOf(options);
  const rules = rulesFor(2, options);
  const gauntlet = options.gauntlet === true;
  const tables = tablesOf(named.length, rules.players, gauntlet);
  const deals = readDeals(options.games ?? DEFAULT_GAMES, rules.players);
  return Session.run(options, named, async (session) => {
    const entrants = (await enterAll(session, named)).map((entry) => entry.entrant);
    const heading = {
      kind: 'tournament' as const,
      rules,
      players: entrants.map(storedEntrant),
      gauntlet,
      gamesPerMatch: deals * rules.players,
    };
    await session.begin(heading, tables.length * heading.gamesPerMatch);
    const jobs = tables.map(
      (table): Job => ({
        rules,
        lineup: table.map((at) => entrants[at]),
        seed: session.seed,
        from: 0,
        to: deals,
      }),
    );
    // Group by group, so that a run which is cut short has still visited every table.
    const parts = jobs.map(groupsOf);
    const tallies = await session.playAll(parts[0].flatMap((_, group) => parts.map((own) => own[group])));
    const groups: Tally[][] = jobs.map(() => []);
    for (const [at, tally] of tallies.entries()) groups[at % jobs.length].push(tally);
    const matches = jobs.map((job, at) => innerMatch(session, job, sumOf(groups[at], rules.players)));
    return { ...heading, ...standingsOf(entrants, tables, groups), matches };
  });
}
