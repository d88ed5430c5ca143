// What a league keeps of a table's games. Deals belong to groups, for the intervals, by their number alone.
import { FAULT_KINDS } from '../../formats/constants.js';
import type { TableRecord } from '../../formats/league.js';
import type { Outcome } from '../../sim/batch.js';
import { addMoveTimes } from '../../sim/move-clock.js';
import { firstGames, zeros } from '../../sim/tally.js';
import type { Meeting } from '../../stats/anchored.js';
import { GROUPS } from '../../stats/jackknife.js';

/** Every order of four seats once. */
const FIRST_BLOCK = 6;
const GROWTH = 3;

export interface Block {
  group: number;
  from: number;
  to: number;
}

/**
 * The groups take blocks of deals in turn. Blocks grow from round to round, so that many games make few
 * batches, while no group gets more than `GROWTH` times the deals of another.
 */
export function* blocksBetween(start: number, end: number): Generator<Block> {
  for (let from = 0, size = FIRST_BLOCK; from < end; size = ((GROWTH - 1) * from) / GROUPS) {
    for (let group = 0; group < GROUPS && from < end; group++, from += size)
      if (from + size > start) yield { group, from: Math.max(start, from), to: Math.min(end, from + size) };
  }
}

export const emptyRecord = (seats: number): TableRecord => ({
  deals: 0,
  wins: Array.from({ length: seats }, () => []),
});

/** `outcome` is of the table's next deals. */
export function addTo(record: TableRecord, group: number, { tally, moveTimes }: Outcome): void {
  if (tally.deals === 0) return;
  record.deals += tally.deals;
  for (const [player, wins] of record.wins.entries()) wins[group] = (wins[group] ?? 0) + tally.wins[player];
  if (moveTimes) record.times = moveTimes.map((time, player) => addMoveTimes(record.times?.[player], time));
  if (!tally.faultGames) return;
  record.faults ??= { counts: zeros(tally.wins.length), games: tally.wins.map(() => []), onTime: 0 };
  const { faults } = record;
  for (const [at, count] of tally.faults.entries()) {
    faults.counts[Math.floor(at / FAULT_KINDS.length)] += count;
    if (FAULT_KINDS[at % FAULT_KINDS.length] === 'timeout') faults.onTime += count;
  }
  faults.games = tally.faultGames.map((games, player) => firstGames([...faults.games[player], ...games]));
}

/** By group, its deals among the first so many. */
export function groupSizes(deals: number): number[] {
  const sizes: number[] = [];
  for (const { group, from, to } of blocksBetween(0, deals)) sizes[group] = (sizes[group] ?? 0) + to - from;
  return sizes;
}

/** Whether playing could have given it. */
export function isSound({ deals, wins, faults, times }: TableRecord, seats: number): boolean {
  const sizes = groupSizes(deals);
  return (
    [wins, faults?.counts, faults?.games, times].every((list) => !list || list.length === seats) &&
    wins.every((own) => own.length === sizes.length) &&
    sizes.every((size, group) => wins.reduce((won, own) => won + own[group], 0) <= size * seats)
  );
}

/** A win is a point against everyone at the table, and an unfinished game is shared. `players` are their numbers. */
export function meetingsAt(players: number[], { deals, wins }: TableRecord): Meeting[] {
  const sizes = groupSizes(deals);
  const shares = sizes.map((size) => size / deals);
  const shared = sizes.map(
    (size, group) => size - wins.reduce((won, own) => won + own[group], 0) / players.length,
  );
  const points = wins.map((own) => own.map((won, group) => won + shared[group]));
  const meetings: Meeting[] = [];
  for (const [i, first] of deals > 0 ? players.entries() : []) {
    for (const [j, second] of players.entries())
      if (i < j && first !== second)
        meetings.push({ first, second, firstPoints: points[i], secondPoints: points[j], shares });
  }
  return meetings;
}
