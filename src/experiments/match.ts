import { storedEntrant } from '../run/plugins/enter.js';
import { checkKeys } from '../run/run-options.js';
import { Session } from '../run/session.js';
import { emptyTally } from '../sim/tally.js';
import { type MatchResult, matchBody } from './match-result.js';
import {
  DEFAULT_GAMES,
  enterAll,
  fillSeats,
  playersOf,
  readDeals,
  rulesFor,
  TABLE_KEYS,
  type TableOptions,
} from './setup.js';

export interface MatchOptions extends TableOptions {
  /** Rounded up to whole deals. Default 10,000. */
  games?: number;
  /** A file for every game, one JSON line each. */
  log?: string;
}

/** Plays every deal once per rotation of the seats, and says who is better. */
export async function runMatch(options: MatchOptions): Promise<MatchResult> {
  checkKeys(options, [...TABLE_KEYS, 'games', 'log']);
  const named = playersOf(options);
  const rules = rulesFor(named.length, options);
  const deals = readDeals(options.games ?? DEFAULT_GAMES, rules.players);
  return Session.run(options, named, async (session) => {
    const lineup = fillSeats(await enterAll(session, named), rules.players).map((entry) => entry.entrant);
    const games = deals * rules.players;
    await session.begin({ kind: 'match', rules, players: lineup.map(storedEntrant), games }, games);
    const job = { rules, lineup, seed: session.seed, from: 0, to: deals };
    const [tally = emptyTally(rules.players)] = await session.playAll([job]);
    return matchBody(job, tally);
  });
}
