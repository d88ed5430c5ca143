// What must be said of games that feed a result, but are in none of its matches.
import { FAULT_KINDS } from '../formats/constants.js';
import type { Tally } from '../formats/parts.js';
import type { Forfeits, OtherGames } from '../formats/results.js';
import type { Entrant } from '../sim/batch.js';
import { gamesIn, unfinishedIn } from '../sim/tally.js';
import { isMostlyUnfinished } from './variants/ranking.js';

/** All the games of one variant or candidate with one lineup. */
export interface Unlisted {
  lineup: Entrant[];
  tally: Tally;
}

/** `faults` has, player by player, a count for each kind. A strategy that stands in several places is counted as one. */
export function forfeitsOf(played: { lineup: Entrant[]; faults: number[] }[]): Forfeits {
  const byLabel = new Map<string, number[]>();
  for (const { lineup, faults } of played) {
    for (const [player, { label }] of lineup.entries()) {
      const earlier = byLabel.get(label);
      byLabel.set(
        label,
        FAULT_KINDS.map((_, at) => (earlier?.[at] ?? 0) + faults[player * FAULT_KINDS.length + at]),
      );
    }
  }
  return [...byLabel].flatMap(([label, counts]) =>
    FAULT_KINDS.flatMap((kind, at) => (counts[at] > 0 ? { label, kind, games: counts[at] } : [])),
  );
}

export function otherGamesOf(played: Unlisted[]): { otherGames?: OtherGames } {
  const total = (of: (tally: Tally) => number): number =>
    played.reduce((sum, { tally }) => sum + of(tally), 0);
  const otherGames = {
    games: total(gamesIn),
    unfinished: total(unfinishedIn),
    mostlyUnfinished: total((tally) => Number(isMostlyUnfinished(unfinishedIn(tally), gamesIn(tally)))),
    forfeits: forfeitsOf(played.map(({ lineup, tally }) => ({ lineup, faults: tally.faults }))),
  };
  return otherGames.games > 0 ? { otherGames } : {};
}
