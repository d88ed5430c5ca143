import { InputError } from '../input/errors.js';
import { storedEntrant } from '../plugins/entrants.js';
import { checkKeys } from '../run/run-options.js';
import { Session } from '../run/session.js';
import { emptyTally } from '../sim/tally.js';
import type { SprtBounds } from '../stats/sprt.js';
import { type MatchResult, matchBody } from './match-result.js';
import { playSequentially, readBounds } from './sequential.js';
import {
  DEFAULT_GAMES,
  enterAll,
  fillSeats,
  LINEUP_KEYS,
  type LineupOptions,
  MAX_GAMES,
  playersOf,
  readDeals,
  rulesFor,
} from './setup.js';

export interface MatchOptions extends LineupOptions {
  /** Rounded up to whole deals. Default 10,000; with `sprt`, no cap. */
  games?: number;
  /** Stop as soon as it is known whether the first of two players is better. */
  sprt?: boolean | Partial<SprtBounds>;
  /** A file for every game, one JSON line each. */
  log?: string;
}

/** Plays every deal once per rotation of the seats, and says who is better. */
export async function runMatch(options: MatchOptions): Promise<MatchResult> {
  checkKeys(options, [...LINEUP_KEYS, 'games', 'sprt', 'log']);
  const named = playersOf(options);
  const rules = rulesFor(named.length, options);
  const bounds = options.sprt ? readBounds(options.sprt === true ? {} : options.sprt) : undefined;
  if (bounds && rules.players !== 2)
    throw new InputError(`a sequential test needs two players, not ${rules.players}.`);
  const deals = readDeals(options.games ?? (bounds ? MAX_GAMES : DEFAULT_GAMES), rules.players);
  return Session.run(options, named, async (session) => {
    const lineup = fillSeats(await enterAll(session, named), rules.players).map((entry) => entry.entrant);
    const games = deals * rules.players;
    await session.begin(
      { kind: 'match', rules, players: lineup.map(storedEntrant), games, sprt: bounds },
      bounds ? undefined : games,
    );
    const job = { rules, lineup, seed: session.seed, from: 0, to: deals };
    if (bounds) {
      const [tally, sprt] = await playSequentially(session, job, bounds);
      return {
        ...matchBody(job, tally),
        sprt: { ...sprt, ...(options.games !== undefined && { maxGames: games }) },
      };
    }
    const [tally = emptyTally(rules.players)] = await session.playAll([job]);
    return matchBody(job, tally);
  });
}
