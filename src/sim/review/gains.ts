// From the games that were played with a change to what it gains.
import type { Change, Tally } from '../../formats/parts.js';
import type { TriedChange } from '../../formats/review.js';
import { sideOf, widthAmong } from '../../stats/findings.js';
import { shareInterval, shifted } from '../../stats/intervals.js';
import { around, type Measured, marginOf, UNGROUPED } from '../../stats/jackknife.js';
import { winsOf } from '../match-result.js';
import { gamesIn } from '../tally.js';

/** Both are of the same deals, whose luck the swapped seats have already taken out. So their errors are taken as independent. */
export function judgeGainOf(own: Tally, judged: Tally, player: number): Measured {
  const [before, after] = [own, judged]
    .map((tally) => winsOf(tally, player))
    .map(({ winRate, interval }) => ({ value: winRate, interval }));
  return around(after.value - before.value, Math.hypot(marginOf(before), marginOf(after)), [-1, 1]);
}

/** Largest gain first. `tally` is that of their trial. */
export function triedChangesOf(changes: Change[], tally: Tally): TriedChange[] {
  const { deals, trial } = tally;
  const seats = tally.wins.length;
  const width = widthAmong(changes.length, UNGROUPED);
  return changes
    .map((change, at) => {
      const sums = { deals, sum: trial?.gains[at] ?? 0, squares: trial?.squares[at] ?? 0, max: 2 * seats };
      const [low, high] = shareInterval(shifted(sums, seats)).map((share) => 2 * share - 1);
      const gain: Measured = { value: sums.sum / gamesIn(tally), interval: [low, high] };
      const verdict = (['loses', 'unclear', 'gains'] as const)[1 + sideOf(gain, width)];
      return { ...change, gain, verdict };
    })
    .sort((a, b) => b.gain.value - a.gain.value);
}
