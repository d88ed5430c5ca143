import type { Rules } from '../engine/rules.js';
import { InputError } from '../input/errors.js';
import { storedEntrant } from '../run/plugins/enter.js';
import { checkKeys } from '../run/run-options.js';
import { type Envelope, Session } from '../run/session.js';
import type { Entrant, Job } from '../sim/batch.js';
import { type Tally, unfinishedIn } from '../sim/tally.js';
import { pairSums } from '../stats/elo.js';
import { type Interval, shareInterval } from '../stats/intervals.js';
import { around, jackknifeMargin, type Measured } from '../stats/jackknife.js';
import { findCycles, type Points, rate } from '../stats/ratings.js';
import { groupsOf, innerMatch, sumOf } from './grouped.js';
import type { MatchResult } from './match-result.js';
import { leastMargin } from './metrics.js';
import {
  DEFAULT_GAMES,
  enterAll,
  playersOf,
  readDeals,
  rulesFor,
  TABLE_KEYS,
  type TableOptions,
} from './setup.js';

export interface TournamentOptions extends TableOptions {
  /** At each table. Default 10,000. The `players` rule sets a table's size, by default 2. */
  games?: number;
  /** Only the tables at which the first strategy sits. */
  gauntlet?: boolean;
}

export interface Standing {
  strategy: string;
  /** With its options, and numbered if another entrant has the same. */
  label: string;
  /** The index into `players`. */
  player: number;
  elo: number;
  interval: Interval;
}

export interface TournamentResult extends Envelope {
  kind: 'tournament';
  rules: Rules;
  players: Entrant[];
  gauntlet: boolean;
  gamesPerMatch: number;
  /** Best first. The ratings average zero. */
  standings: Standing[];
  /** In the order of `standings`: the row's share of the points that it and the column took. Null if they never met. */
  cross: (Measured | null)[][];
  /** Labels, each of which beats the next with 95% confidence, and the last the first. */
  cycles: string[][];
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

/** A win is a point against everyone at the table. An unfinished game is shared. */
function pointsOf(entrants: number, tables: number[][], tallies: Tally[]): Points {
  const points = Array.from({ length: entrants }, () => Array.from({ length: entrants }, () => 0));
  for (const [at, table] of tables.entries()) {
    for (const [seat, i] of table.entries()) {
      for (const j of table)
        if (i !== j) points[i][j] += tallies[at].wins[seat] + unfinishedIn(tallies[at]) / table.length;
    }
  }
  return points;
}

function standingsOf(
  players: Entrant[],
  tables: number[][],
  groups: Tally[][],
): Pick<TournamentResult, 'standings' | 'cross' | 'cycles'> {
  const seats = tables[0].length;
  const totals = groups.map((own) => sumOf(own, seats));
  const points = pointsOf(players.length, tables, totals);
  const leftOut = groups[0].map((_, group) => {
    const part = pointsOf(
      players.length,
      tables,
      groups.map((own) => sumOf(own.slice(group, group + 1), seats)),
    );
    return points.map((row, i) => row.map((taken, j) => taken - part[i][j]));
  });
  const share = (of: Points, i: number, j: number): number => of[i][j] / (of[i][j] + of[j][i] || 1);
  const cell = (i: number, j: number): Measured | null => {
    if (points[i][j] + points[j][i] === 0) return null;
    const value = share(points, i, j);
    if (seats > 2) {
      const margin = jackknifeMargin(leftOut.map((rest) => share(rest, i, j)));
      return around(value, Math.max(margin, leastMargin((points[i][j] + points[j][i]) / 2)), [0, 1]);
    }
    const { pairs } = totals[tables.findIndex((table) => table.includes(i) && table.includes(j))];
    return { value, interval: shareInterval(pairSums(i < j ? pairs : pairs.toReversed())) };
  };
  const standings = rate(points, leftOut)
    .map(({ value, interval }, player) => {
      const { strategy, label } = players[player];
      const isShared = players.some((other, at) => at !== player && other.label === label);
      return { strategy, label: isShared ? `${label} #${player + 1}` : label, player, elo: value, interval };
    })
    .sort((a, b) => b.elo - a.elo);
  const cross = standings.map((row) => standings.map((column) => cell(row.player, column.player)));
  const cycles = findCycles(
    cross.map((row) => row.map((score) => score !== null && score.interval[0] > 0.5)),
  );
  return { standings, cross, cycles: cycles.map((cycle) => cycle.map((at) => standings[at].label)) };
}

/** Seats every combination of the strategies on the same deals, and rates them in one joint fit. */
export async function runTournament(options: TournamentOptions): Promise<TournamentResult> {
  checkKeys(options, [...TABLE_KEYS, 'games', 'gauntlet']);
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
