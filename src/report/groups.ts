import type { MatchResult } from '../formats/results.js';
import { GROUPS } from '../stats/jackknife.js';

/** The groups of deals behind the margins of matches that were to have `planned` games each. A run that was cut short has fewer. */
export function groupsIn(matches: MatchResult[], planned: number): number {
  return matches.reduce((fewest, { games, rules }) => {
    const whole = Math.min(GROUPS, Math.ceil(planned / rules.players));
    const groups = Math.min(whole, Math.ceil((whole * games) / planned));
    // A lone group's margin does not come from a jackknife.
    return groups < 2 ? fewest : Math.min(fewest, groups);
  }, GROUPS);
}
