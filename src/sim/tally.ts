import { FAULT_KINDS } from '../formats/constants.js';
import type { Tally } from '../formats/parts.js';

const zeros = (length: number): number[] => Array.from({ length }, () => 0);

export function emptyTally(players: number): Tally {
  return {
    deals: 0,
    wins: zeros(players),
    winProducts: zeros(players * players),
    seatWins: zeros(players),
    seatSquares: zeros(players),
    pairs: zeros(5),
    doubledPlaces: zeros(players),
    placeSquares: zeros(players),
    lengths: [],
    faults: zeros(players * FAULT_KINDS.length),
    choices: 0,
    comebacks: 0,
  };
}

const MAX_FAULT_GAMES = 5;

export const firstGames = (games: number[]): number[] =>
  [...new Set(games)].sort((a, b) => a - b).slice(0, MAX_FAULT_GAMES);

/** `a` plus `b`, or with `sign` −1, minus its counts. */
export function addTallies({ faultGames: own, ...a }: Tally, b: Tally, sign = 1): Tally {
  const faultGames = (own ?? b.faultGames)?.map((games, at) =>
    firstGames([...games, ...(b.faultGames?.[at] ?? [])]),
  );
  const entries = (Object.keys(a) as (keyof typeof a)[]).map((field) => {
    const [mine, theirs] = [a[field], b[field]];
    if (typeof mine === 'number') return [field, mine + sign * (theirs as number)];
    const other = theirs as number[];
    const longer = mine.length >= other.length ? mine : other;
    return [field, longer.map((_, at) => (mine[at] ?? 0) + sign * (other[at] ?? 0))];
  });
  return { ...Object.fromEntries(entries), ...(faultGames && { faultGames }) };
}

export const gamesIn = (tally: Tally): number => tally.deals * tally.wins.length;

export const unfinishedIn = (tally: Tally): number =>
  tally.seatWins.reduce((rest, won) => rest - won, gamesIn(tally));

export const turnsIn = (tally: Tally): number =>
  tally.lengths.reduce((sum, games, turns) => sum + games * turns, 0);
