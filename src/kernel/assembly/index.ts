// What TypeScript calls. The lists that go with these numbers are in memory: see layout.ts.
import { MAX_WORLDS, NO_SERIES, RANDOM, SEEDS } from '../layout';
import { playOneByOne, startBatch } from './batch';
import { entrantAt } from './entrants';
import { drawSeeds } from './host';
import { playDealsInLanes, suitsLaneBatch } from './lane-batch';
import { PLAYOUT_STREAM } from './playout';
import { searchMove, tryMoves } from './search';
import { playSeriesDeal } from './series';
import { streamOf } from './stream';
import { keepPosition } from './worlds';

export { prepareLanes } from './lane-rules';
export { openSlot, prepareSlots, seedSlot, setUpSlot, stepSlots } from './slots';

export function setEntrant(
  index: i32,
  kind: i32,
  passes: bool,
  budget: i32,
  trust: f64,
  exploration: f64,
): void {
  const entrant = entrantAt(index);
  entrant.kind = kind;
  entrant.passes = passes;
  entrant.budget = budget;
  entrant.trust = trust;
  entrant.exploration = exploration;
}

/** The move of entrant 0, a search, in the game in memory. */
export function chooseMove(): i32 {
  return searchMove(entrantAt(0), null);
}

/** Adds the wins of each root move in the game in memory. A baseline that needs luck takes the first seeds. */
export function countWins(moves: i32, worlds: i32, baseline: i32): void {
  if (baseline >= RANDOM) {
    drawSeeds(1);
    streamOf(PLAYOUT_STREAM).startFrom(SEEDS);
  }
  keepPosition();
  tryMoves(moves, worlds, baseline, null, false);
}

/** Adds the deals from `from` up to `to` to the tally. `orders` is the number of seatings, and `limit` that of `points`. */
export function playDeals(
  from: f64,
  to: f64,
  orders: i32,
  measures: bool,
  areAlike: bool,
  series: i32,
  maxGames: i32,
  limit: i32,
): void {
  const end = u64(to);
  startBatch();
  if (series !== NO_SERIES) {
    for (let deal = u64(from); deal < end; deal++)
      playSeriesDeal(deal, i32(deal % orders), series, maxGames, limit);
    return;
  }
  const usesLanes = suitsLaneBatch();
  for (let start = u64(from), stop = start; start < end; start = stop) {
    // No group spans two high words.
    stop = min(min(end, start + MAX_WORLDS * (usesLanes ? orders : 1)), (start | 0xffffffff) + 1);
    if (!usesLanes) playOneByOne(start, i32(stop - start), orders, measures, areAlike);
    for (let deal = start; usesLanes && deal < min(stop, start + orders); deal++)
      playDealsInLanes(deal, (i32(stop - deal) + orders - 1) / orders, orders, measures);
  }
}
