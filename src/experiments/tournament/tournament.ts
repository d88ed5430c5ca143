import { InputError } from '../../engine/input/errors.js';
import type { Rules } from '../../engine/rules.js';
import type { TournamentResult } from '../../formats/results.js';
import { isObjectInput, type PlayerInput } from '../../host/plugins/entrants.js';
import { runJobs } from '../../run/jobs.js';
import { withLocal } from '../../run/local.js';
import { planRun, RUN_KEYS } from '../../run/plan.js';
import { started, Unable } from '../../run/starting.js';
import { storedEntrant } from '../../sim/batch.js';
import { sumOf } from '../../sim/tally.js';
import { innerMatch, playGrouped, regroup } from '../grouped.js';
import { DEFAULT_GAMES, type LineupOptions, readDeals, readPlayers, rulesFor } from '../setup.js';
import { standingsOf } from './standings.js';

export interface TournamentOptions extends LineupOptions {
  /** At each table. Default 10,000. The `players` rule sets a table's size, by default 2. */
  games?: number;
  /** Only the tables at which the first strategy sits. */
  gauntlet?: boolean;
  /** A file for every game, one JSON line each. */
  log?: string;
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

/** Those that can start, and a sentence on each of the others. Under `forfeit`, one broken bot must not end it for all. */
async function sift(
  options: TournamentOptions,
  named: readonly PlayerInput[],
  rules: Rules,
): Promise<[able: readonly PlayerInput[], warnings: string[]]> {
  const { onFault, moveTimeout, kernel, inProcess, signal, gauntlet } = options;
  const plan = await planRun({ onFault, moveTimeout, kernel, inProcess, signal, threads: 1 }, named);
  if (plan.policy.onFault === 'stop') return [named, []];
  const able: PlayerInput[] = [];
  const unable: Unable[] = [];
  await withLocal(plan, async (local) => {
    for (const [at, input] of named.entries()) {
      try {
        if (!isObjectInput(input)) await started(plan, local, input, rules);
        able.push(input);
      } catch (error) {
        if (!(error instanceof Unable)) throw error;
        if ((gauntlet && at === 0) || named.length - unable.push(error) < rules.players) throw error.cause;
      }
    }
  });
  return [able, unable.map(({ message }) => `Set aside: ${message}.`)];
}

/** Seats every combination of the strategies on the same deals, and rates them in one joint fit. */
export async function runTournament(options: TournamentOptions): Promise<TournamentResult> {
  const named = readPlayers(options, ['games', 'gauntlet', 'log', ...RUN_KEYS]);
  const rules = rulesFor(2, options);
  const gauntlet = options.gauntlet === true;
  // Refuses a field of the wrong size before any of it is started.
  tablesOf(named.length, rules.players, gauntlet);
  const deals = readDeals(options.games ?? DEFAULT_GAMES, rules.players);
  const [able, warnings] = await sift(options, named, rules);
  const tables = tablesOf(able.length, rules.players, gauntlet);
  return runJobs(options, able, async (entrants, seed, begin) => {
    const heading = {
      kind: 'tournament' as const,
      rules,
      players: entrants.map(storedEntrant),
      gauntlet,
      gamesPerMatch: deals * rules.players,
    };
    const jobs = tables.map((table, match) => {
      const lineup = table.map((at) => entrants[at]);
      return { match, rules, lineup, seed, from: 0, to: deals };
    });
    const runner = await begin(heading, {
      games: tables.length * heading.gamesPerMatch,
      // The order of a log's games depends on their number.
      length: options.log === undefined ? 'gamesPerMatch' : undefined,
      regroup: (tallies, games) => regroup(tallies, games, jobs, 'by-group'),
    });
    const groups = await playGrouped(runner, jobs, 'by-group');
    const matches = jobs.map((job, at) => innerMatch(runner, job, sumOf(groups[at], rules.players)));
    return {
      ...heading,
      ...standingsOf(entrants, tables, groups),
      matches,
      ...(warnings.length > 0 && { warnings }),
    };
  });
}
