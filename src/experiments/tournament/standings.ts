import type { StoredEntrant, Tally } from '../../formats/parts.js';
import type { TournamentResult } from '../../formats/results.js';
import { sumOf, unfinishedIn } from '../../sim/tally.js';
import { pairSums } from '../../stats/elo.js';
import { sideOf, widthAmong } from '../../stats/findings.js';
import { shareInterval } from '../../stats/intervals.js';
import { around, GROUPS, jackknifeMargin, type Measured, UNGROUPED } from '../../stats/jackknife.js';
import { findCycles, type Points, rate } from '../../stats/ratings.js';
import { leastMargin, widestMargin } from '../variants/metrics.js';

type Standings = Pick<TournamentResult, 'standings' | 'cross' | 'cycles'>;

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

/** How many margins a pairing's score must clear, if it is picked from all those of a tournament. */
export const pairingWidth = (cross: Standings['cross'], seats: number, groups: number): number =>
  widthAmong(cross.flat().filter(Boolean).length / 2, seats > 2 ? groups : UNGROUPED);

export const cyclesIn = ({ standings, cross }: Omit<Standings, 'cycles'>, width: number): string[][] =>
  findCycles(cross.map((row) => row.map((score) => score !== null && sideOf(score, width, 0.5) > 0))).map(
    (cycle) => cycle.map((at) => standings[at].label),
  );

/** `groups` has, for each table, the tallies of its groups of deals. */
export function standingsOf(players: StoredEntrant[], tables: number[][], groups: Tally[][]): Standings {
  const seats = tables[0].length;
  const totals = groups.map((own) => sumOf(own, seats));
  const points = pointsOf(players.length, tables, totals);
  const leftOut = groups[0].map((_, group) => {
    const tallies = groups.map((own) => sumOf(own.slice(group, group + 1), seats));
    const part = pointsOf(players.length, tables, tallies);
    return points.map((row, i) => row.map((taken, j) => taken - part[i][j]));
  });
  // One group has no spread to measure, as when a run is cut short early.
  const isRough = groups.some((own) => own.length < 2);
  const share = (of: Points, i: number, j: number): number => of[i][j] / (of[i][j] + of[j][i] || 1);
  const cell = (i: number, j: number): Measured | null => {
    if (points[i][j] + points[j][i] === 0) return null;
    const value = share(points, i, j);
    if (seats > 2) {
      const margin = jackknifeMargin(leftOut.map((rest) => share(rest, i, j)));
      const games = points[i][j] + points[j][i];
      const least = isRough ? widestMargin(games / seats) / 2 : leastMargin(games / 2);
      return around(value, Math.max(margin, least), [0, 1]);
    }
    const { pairs } = totals[tables.findIndex((table) => table.includes(i) && table.includes(j))];
    return { value, interval: shareInterval(pairSums(i < j ? pairs : pairs.toReversed())) };
  };
  // Those who have not played yet would drag the ratings' mean anywhere.
  const rated = [...players.keys()].filter((i) => points.some((row, j) => row[i] + points[i][j] > 0));
  const among = (all: Points): Points => rated.map((i) => rated.map((j) => all[i][j]));
  const standings = (rated.length > 0 ? rate(among(points), leftOut.map(among), isRough ? seats : 0) : [])
    .map(({ value, interval }, at) => {
      const player = rated[at];
      const { strategy, label } = players[player];
      const isShared = players.some((other, at) => at !== player && other.label === label);
      return { strategy, label: isShared ? `${label} #${player + 1}` : label, player, elo: value, interval };
    })
    .sort((a, b) => b.elo - a.elo);
  const cross = standings.map((row) => standings.map((column) => cell(row.player, column.player)));
  const width = pairingWidth(cross, seats, isRough ? GROUPS : leftOut.length);
  return { standings, cross, cycles: cyclesIn({ standings, cross }, width) };
}
