// Whole batches in the kernel, which gives the tally that the referee would.
import { keyOf } from '../engine/rng.js';
import { FAULT_KINDS } from '../formats/constants.js';
import type { Tally } from '../formats/parts.js';
import { BASELINES, budgetOf, hasKernel, type Kernel, SEARCHES, sharedKernel } from '../kernel/kernel.js';
import * as layout from '../kernel/layout.js';
import { type Batch, type Entrant, isBuiltIn, type Outcome } from './batch.js';
import { seatings } from './seating.js';
import { DEFAULT_LIMIT, doublersOf, valuesByCard } from './series.js';
import { zeros } from './tally.js';

/** Ten times what the longest playout takes. */
const SECONDS_PER_PLAYOUT = 1e-4;
const SERIES = {
  'winner-fewer': layout.WINNER_FEWER,
  'loser-more': layout.LOSER_MORE,
  points: layout.BY_POINTS,
};

/** A user's file, program or object is never replaced, whatever its name. */
const isAmong = (builtIns: object, entrant: Entrant): boolean =>
  isBuiltIn(entrant) && Object.hasOwn(builtIns, entrant.strategy);

export const isBaseline = (entrant: Entrant): boolean => isAmong(BASELINES, entrant);
const isSearch = (entrant: Entrant): boolean => isAmong(SEARCHES, entrant);

/** Only `Referee` writes logs, plays one rotation alone and skips forfeited moves. */
const isPlain = ({ kernel, log, rotation, forfeits }: Batch): boolean =>
  kernel && !log && rotation === undefined && forfeits === undefined && hasKernel();

export const suitsKernelReferee = (batch: Batch): boolean => isPlain(batch) && batch.onFault === 'stop';

/** Nobody watches the kernel move by move, so a batch is not left to it if a move could run out of time. */
export function suitsKernel(batch: Batch): boolean {
  const { lineup, moveTimeout } = batch;
  const isInTime = ({ strategy, options }: Entrant): boolean =>
    moveTimeout === 0 || budgetOf(strategy, options) * SECONDS_PER_PLAYOUT <= moveTimeout;
  return (
    isPlain(batch) &&
    !batch.probe &&
    lineup.every((entrant) => isBaseline(entrant) || (isSearch(entrant) && isInTime(entrant)))
  );
}

/** A built-in takes its luck from its seat and remembers no earlier game. A user's strategy might. */
const areAlike = ([first, ...others]: Entrant[]): boolean =>
  isBuiltIn(first) &&
  others.every(
    (other) =>
      isBuiltIn(other) &&
      other.strategy === first.strategy &&
      JSON.stringify(other.options) === JSON.stringify(first.options),
  );

/** The kernel will ask for the moves of the entrants that it does not know. Gives the number of orders of seats. */
export function seatLineup(kernel: Kernel, lineup: Entrant[], knows: (entrant: Entrant) => boolean): number {
  const orders = seatings(lineup.length);
  for (const [index, entrant] of lineup.entries()) {
    if (knows(entrant)) kernel.setEntrant(index, entrant.strategy, entrant.options);
    else kernel.setEntrant(index, undefined, {});
  }
  let at = layout.SEATINGS;
  for (const order of orders)
    for (const rotation of order) {
      kernel.bytes.set(rotation, at);
      at += 8;
    }
  return orders.length;
}

/** Leaves the batch's tally in the kernel. */
export function playDeals(kernel: Kernel, batch: Batch, knows: (entrant: Entrant) => boolean): void {
  const { rules, lineup, seed, from, to, series, measure = false } = batch;
  const { bytes, words, call } = kernel;
  kernel.setRules(rules);
  const orders = seatLineup(kernel, lineup, knows);
  if (series) {
    words.set(valuesByCard(series), layout.POINTS / 4);
    words[layout.DOUBLERS / 4] = doublersOf(series);
    words[layout.WINNER_SCORES / 4] = Number(series.scoring === 'winner');
  }
  words.set(keyOf(seed), layout.KEY / 4);
  bytes.fill(0, layout.WINS, layout.LENGTHS + 4 * ((series?.maxGames ?? rules.maxTurns) + 1));
  call.playDeals(
    from,
    to,
    orders,
    measure,
    areAlike(lineup),
    series ? SERIES[series.mode] : layout.NO_SERIES,
    series?.maxGames ?? 0,
    series?.limit ?? DEFAULT_LIMIT,
  );
}

/** `Array.from` takes several times as long, which a wide sweep would feel. */
function listOf(numbers: Float64Array | Int32Array, start: number, length: number): number[] {
  const list = new Array<number>(length);
  for (let at = 0; at < length; at++) list[at] = numbers[start + at];
  return list;
}

/** The whole deals that `playDeals` has played. */
export function tallyIn({ words, doubles }: Kernel, players: number): Tally {
  const list = (at: number, length = players): number[] => listOf(doubles, at / 8, length);
  const longest = words[layout.LONGEST / 4];
  const tally: Tally = {
    deals: doubles[layout.DEALS / 8],
    wins: list(layout.WINS),
    winProducts: list(layout.WIN_PRODUCTS, players * players),
    seatWins: list(layout.SEAT_WINS),
    seatSquares: list(layout.SEAT_SQUARES),
    pairs: list(layout.PAIRS, 5),
    doubledPlaces: list(layout.DOUBLED_PLACES),
    placeSquares: list(layout.PLACE_SQUARES),
    lengths: listOf(words, layout.LENGTHS / 4, longest > 0 ? longest + 1 : 0),
    faults: zeros(players * FAULT_KINDS.length),
    choices: doubles[layout.CHOICES / 8],
    comebacks: doubles[layout.COMEBACKS / 8],
  };
  if (players > 2 && tally.doubledPlaces[0] > 0)
    tally.last = {
      players: list(layout.LASTS),
      playerSquares: list(layout.LAST_SQUARES),
      seats: list(layout.SEAT_LASTS),
      seatSquares: list(layout.SEAT_LAST_SQUARES),
    };
  return tally;
}

export function playInKernel(batch: Batch): Outcome {
  const kernel = sharedKernel();
  const started = performance.now();
  playDeals(kernel, batch, () => true);
  return { tally: tallyIn(kernel, batch.rules.players), log: '', milliseconds: performance.now() - started };
}
