// Plays deals between baselines in lanes.
import { COLUMN_BYTES, DEAL_OUTCOMES, DRAWS, MC, RANDOM, ROW_BYTES, TALON, TOPS, WINNERS } from '../layout';
import { lineupAt, playOn, trailingAfter } from './batch';
import {
  DRAW_ROW,
  DRAWN,
  FOLLOWERS,
  HAND,
  LOW_TAG,
  luckOf,
  MAX_BATCH_SEATS,
  NUMBER_SHIFT,
  PLAYABLE,
  SIZES,
  TAG,
  TALON_STREAMS,
  TOP,
  TOP_PLAY,
  WAITS,
} from './columns';
import { Entrant, entrantAt } from './entrants';
import { clearGame, lay } from './game';
import { chooseInLanes } from './lane-baselines';
import { shuffleDeals } from './lane-dealing';
import { measureMoves, sizesAtFirst, trailedIn } from './lane-measures';
import { makeMoves, playableOf } from './lane-moves';
import { rowsOf, seatsDiffer, suitsLanes } from './lane-rules';
import { copyStream, startDeals } from './lane-streams';
import { endingOf, keptAt, mover, resume, startLanes, width } from './lanes';
import { game, rules, talonStream } from './state';
import { streamOf } from './stream';
import { addDeals, addLength, addMeasures, addPlaces, noteMeasures, winOf } from './tally';
import { all, counting, gather } from './vectors';

/** A game is given up before its talon empties, because passing may then be illegal. */
const DEALT_ROWS = 31;

export function suitsLaneBatch(): bool {
  for (let index = 0; index < rules.players; index++) {
    const entrant = entrantAt(index);
    // In lanes nobody ends a run by choice.
    if (entrant.kind >= MC || (entrant.passes && rules.special !== 0)) return false;
  }
  const goesOnForPlaces = rules.playsForPlaces && rules.players > 2;
  return (
    rules.players <= MAX_BATCH_SEATS &&
    rules.covered === 0 &&
    !goesOnForPlaces &&
    !seatsDiffer() &&
    suitsLanes(0)
  );
}

function entrantIn(lineup: i32, seat: i32): Entrant {
  return entrantAt(load<u8>(lineup + seat));
}

// The deals in play: the first one's number, how far apart they are, and how many.
let firstDeal: u64 = 0;
let step = 0;
let deals = 0;

/** The address of the row that has the hands and the first card. */
function topRow(): i32 {
  return DRAWS + (rules.players * rules.handSize + 1) * ROW_BYTES;
}

function seatGames(lineup: i32): void {
  let endColumn = luckOf(0);
  for (let seat = 0; seat < rules.players; seat++) {
    const before = DRAWS + seat * rules.handSize * ROW_BYTES;
    const after = before + rules.handSize * ROW_BYTES;
    for (let at = 0; at < 4 * deals; at += 16)
      v128.store(seat * COLUMN_BYTES + at, v128.xor(v128.load(before + at), v128.load(after + at)), HAND);
    if (entrantIn(lineup, seat).kind < RANDOM) continue;
    startDeals(luckOf(seat), firstDeal, step, deals, seat);
    endColumn = luckOf(seat + 1);
  }
  const row = topRow();
  const sizes = all(sizesAtFirst());
  for (let at = 0; at < 4 * deals; at += 16) {
    const drawn = v128.load(row + at);
    const card = v128.xor(drawn, v128.load(row - ROW_BYTES + at));
    const rows = rowsOf(card, card);
    const allowed = gather(rows, TOPS + (rules.isFirstCardActive ? 0 : 4));
    v128.store(at, playableOf(v128.load(at, HAND), allowed), PLAYABLE);
    v128.store(at, gather(rows, TOPS + 4), FOLLOWERS);
    v128.store(at, v128.and(gather(rows, TOPS + 8), all(rules.isFirstCardActive ? -1 : TOP_PLAY)), TOP);
    v128.store(at, counting(row - TOPS + at, 4), DRAW_ROW);
    v128.store(at, drawn, DRAWN);
    v128.store(at, counting((at >> 2) << NUMBER_SHIFT, 1 << NUMBER_SHIFT), TAG);
    v128.store(at, all(0), WAITS);
    v128.store(at, sizes, SIZES);
  }
  startLanes(deals, DRAWS - TOPS + (DEALT_ROWS + 1) * ROW_BYTES, endColumn);
}

/** Makes the deal with that index the game in play, and finishes it from where lanes gave it up. */
function finishGame(index: i32, lineup: i32, measures: bool): void {
  const at = 4 * index;
  clearGame();
  lay(ctz(load<i32>(topRow() + at) ^ load<i32>(topRow() - ROW_BYTES + at)));
  store<u8>(TALON, ctz(~load<i32>(at, DRAWS + DEALT_ROWS * ROW_BYTES)));
  game.talonSize = 1;
  game.talonPackCount = -1;
  copyStream(TALON_STREAMS + at, COLUMN_BYTES, talonStream);
  for (let seat = 0; seat < rules.players; seat++) copyStream(keptAt(index, luckOf(seat)), 4, streamOf(seat));
  const passer = resume(index);
  playOn(lineup, measures, trailedIn(endingOf(index)) | trailingAfter(passer));
}

/** Adds a digit to each deal's `WINNERS`: the seat that won, counted from 1. */
function playRotation(lineup: i32, measures: bool): void {
  seatGames(lineup);
  while (width > 0) {
    const entrant = entrantIn(lineup, mover);
    chooseInLanes(entrant.kind, entrant.passes);
    if (measures) measureMoves();
    makeMoves();
  }
  let choices = 0;
  let comebacks = 0;
  for (let index = 0; index < deals; index++) {
    const ending = endingOf(index);
    let winner = i32(ending.winner);
    let turns = ending.turns - ending.waits;
    choices += ending.tag & LOW_TAG;
    if (winner >= 0) comebacks += (trailedIn(ending) >> winner) & 1;
    else {
      finishGame(index, lineup, measures);
      winner = game.winner;
      turns = game.turns;
    }
    addLength(turns);
    store<i32>(4 * index, (rules.players + 1) * load<i32>(4 * index, WINNERS) + winner + 1, WINNERS);
  }
  noteMeasures(choices, comebacks);
  addMeasures();
}

/** Counts the deals that have those digits in `WINNERS`. */
function addOutcome(order: i32, digits: i32, count: f64): void {
  let wins = 0;
  let seatWins = 0;
  for (let rotation = rules.players - 1, rest = digits; rest > 0; rotation--, rest /= rules.players + 1) {
    const seat = (rest % (rules.players + 1)) - 1;
    if (seat < 0) continue;
    wins += winOf(load<u8>(lineupAt(order, rotation) + seat));
    seatWins += winOf(seat);
  }
  addDeals(wins, seatWins, count);
  if (!rules.playsForPlaces) return;
  // Places are doubled: a win counts 2, a loss 4 and an unfinished game 3, so two games sum to 6 ∓ the lead.
  const lead = (wins & 15) - (wins >> 4);
  addPlaces(0, 6 - lead, count);
  addPlaces(1, 6 + lead, count);
}

/** At most `MAX_WORLDS` deals, whose numbers have the same high word. They are `orders` apart, and so are seated alike. */
export function playDealsInLanes(first: u64, count: i32, orders: i32, measures: bool): void {
  const order = i32(first % orders);
  firstDeal = first;
  step = orders;
  deals = count;
  shuffleDeals(first, orders, count, DEALT_ROWS);
  memory.fill(WINNERS, 0, 4 * count);
  let outcomes = 1;
  for (let rotation = 0; rotation < rules.players; rotation++) {
    playRotation(lineupAt(order, rotation), measures);
    outcomes *= rules.players + 1;
  }
  for (let index = 0; index < count; index++) {
    const at = 4 * load<i32>(4 * index, WINNERS);
    store<i32>(at, load<i32>(at, DEAL_OUTCOMES) + 1, DEAL_OUTCOMES);
  }
  for (let digits = 0; digits < outcomes; digits++) {
    if (load<i32>(4 * digits, DEAL_OUTCOMES) > 0)
      addOutcome(order, digits, load<i32>(4 * digits, DEAL_OUTCOMES));
    store<i32>(4 * digits, 0, DEAL_OUTCOMES);
  }
}
