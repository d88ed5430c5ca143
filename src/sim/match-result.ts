import { FAULT_KINDS } from '../formats/constants.js';
import type { Tally } from '../formats/parts.js';
import type { Envelope, MatchResult, Outcomes, PlayerResult, WinCount } from '../formats/results.js';
import { eloDifference } from '../stats/elo.js';
import { quantile, shareInterval, shifted } from '../stats/intervals.js';
import { type Job, seatedIn, storedEntrant } from './batch.js';
import { gamesIn, lastsIn, turnsIn, unfinishedIn } from './tally.js';

export type MatchBody = Omit<MatchResult, keyof Envelope>;

function winCount(tally: Tally, wins: number, squares: number): WinCount {
  const interval = shareInterval({ deals: tally.deals, sum: wins, squares, max: tally.wins.length });
  return { wins, winRate: wins / Math.max(1, gamesIn(tally)), interval };
}

export const winsOf = (tally: Tally, player: number): WinCount =>
  winCount(tally, tally.wins[player], tally.winProducts[player * tally.wins.length + player]);

function lastOf(tally: Tally, games: number, squares: number): Pick<Outcomes, 'last'> {
  const { winRate, interval } = winCount(tally, games, squares);
  return { last: { games, value: winRate, interval } };
}

function placesOf(tally: Tally, player: number): Partial<PlayerResult> {
  const { deals, doubledPlaces, placeSquares } = tally;
  const seats = tally.wins.length;
  const sums = {
    deals,
    sum: doubledPlaces[player],
    squares: placeSquares[player],
    max: 2 * seats * (seats - 1),
  };
  const [low, high] = shareInterval(shifted(sums, -2 * seats)).map((share) => 1 + share * (seats - 1));
  return { meanPlace: sums.sum / (2 * Math.max(1, gamesIn(tally))), placeInterval: [low, high] };
}

function faultsOf(tally: Tally, player: number): Partial<PlayerResult> {
  const counts = FAULT_KINDS.map(
    (kind, at) => [kind, tally.faults[player * FAULT_KINDS.length + at]] as const,
  );
  const faults = counts.filter(([, count]) => count > 0);
  return faults.length > 0
    ? { faults: Object.fromEntries(faults), faultGames: tally.faultGames?.[player] ?? [] }
    : {};
}

/** Tests the leader against each rival on their difference within deals, two-sided. */
function bestOf({ deals, wins, winProducts }: Tally): number | null {
  const seats = wins.length;
  const leader = wins.indexOf(Math.max(...wins));
  const product = (a: number, b: number): number => winProducts[a * seats + b];
  const beats = (rival: number): boolean => {
    const squares = product(leader, leader) - 2 * product(leader, rival) + product(rival, rival);
    const lead = { deals, sum: wins[leader] - wins[rival], squares, max: 2 * seats };
    return shareInterval(shifted(lead, seats))[0] > 0.5;
  };
  return wins.every((_, rival) => rival === leader || beats(rival)) ? leader : null;
}

/** The games that were cut off before anybody was last. None if last places were not counted. */
export const withoutLast = ({ games, seats }: Pick<MatchResult, 'games' | 'seats'>): number =>
  seats[0].last ? seats.reduce((rest, { last }) => rest - (last?.games ?? 0), games) : 0;

export function matchBody(job: Pick<Job, 'rules' | 'lineup' | 'review'>, tally: Tally): MatchBody {
  const { rules } = job;
  const lineup = seatedIn(job);
  const games = gamesIn(tally);
  const last = lastsIn(tally);
  const players = lineup.map((entrant, at) => ({
    ...storedEntrant(entrant),
    ...winsOf(tally, at),
    ...(tally.doubledPlaces[at] > 0 && placesOf(tally, at)),
    ...(last && lastOf(tally, last.players[at], last.playerSquares[at])),
    ...faultsOf(tally, at),
  }));
  const forfeitedOnTime = players.reduce((sum, player) => sum + (player.faults?.timeout ?? 0), 0);
  return {
    kind: 'match',
    rules,
    games,
    unfinished: unfinishedIn(tally),
    ...(forfeitedOnTime > 0 && { forfeitedOnTime }),
    players,
    seats: tally.seatWins.map((wins, seat) => ({
      ...winCount(tally, wins, tally.seatSquares[seat]),
      ...(last && lastOf(tally, last.seats[seat], last.seatSquares[seat])),
    })),
    turns: {
      mean: turnsIn(tally) / Math.max(1, games),
      median: quantile(tally.lengths, 0.5),
      p95: quantile(tally.lengths, 0.95),
      max: quantile(tally.lengths, 1),
      counts: tally.lengths,
    },
    ...(lineup.length === 2 && { elo: eloDifference(tally.pairs) }),
    best: bestOf(tally),
  };
}
