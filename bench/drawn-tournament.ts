// A round robin of 30. Its 435 tables would take too long to play hundreds of times, so the deals' scores are drawn.
import { Stream } from '../src/engine/rng.js';
import { resolveRules } from '../src/engine/rules.js';
import { standingsOf } from '../src/experiments/tournament/standings.js';
import type { Tally } from '../src/formats/parts.js';
import type { TournamentResult } from '../src/formats/results.js';
import { resultOf } from '../src/run/result.js';
import { emptyTally } from '../src/sim/tally.js';
import { GROUPS } from '../src/stats/jackknife.js';
import { entrantOf } from './trials.js';

const ENTRANTS = 30;
const GROUP_DEALS = 50;
const PLANTED_SCORE = 0.58;

/** The first beats everybody, and the next three beat one another in a ring. */
function plantedScore([first, second]: number[]): number {
  if (first === 0 || (second === first + 1 && second <= 3)) return PLANTED_SCORE;
  return first === 1 && second === 3 ? 1 - PLANTED_SCORE : 0.5;
}

export async function drawnTournament(seed: string, isPlanted: boolean): Promise<TournamentResult> {
  const rng = Stream.from(seed);
  const empty = emptyTally(2);
  const groupWith = (score: number): Tally => {
    const pairs = [0, 0, 0, 0, 0];
    for (let deal = 0; deal < GROUP_DEALS; deal++)
      pairs[2 * Number(rng.fraction() < score) + 2 * Number(rng.fraction() < score)]++;
    const wins = [pairs[2] + 2 * pairs[4], pairs[2] + 2 * pairs[0]];
    return { ...empty, deals: GROUP_DEALS, pairs, wins, seatWins: wins };
  };
  const players = Array.from({ length: ENTRANTS }, (_, id) => entrantOf(`equal ${id}`));
  const tables = players.flatMap((_, first) =>
    players.flatMap((_, second) => (first < second ? [[first, second]] : [])),
  );
  const groups = tables.map((table) =>
    Array.from({ length: GROUPS }, () => groupWith(isPlanted ? plantedScore(table) : 0.5)),
  );
  const heading = {
    kind: 'tournament' as const,
    rules: resolveRules(),
    players,
    gauntlet: false,
    gamesPerMatch: 2 * GROUPS * GROUP_DEALS,
  };
  return resultOf(
    { ...heading, ...standingsOf(players, tables, groups), matches: [] },
    { seed, timing: { seconds: 0, threads: 1 } },
  );
}
