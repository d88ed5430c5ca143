// Plays deals between two baselines in lanes.

import {
  DEAL_OUTCOMES,
  DRAWS,
  LUCK,
  LUCK_ROWS,
  MC,
  RANDOM,
  ROW_BYTES,
  SEATINGS,
  TOPS,
  WINNERS,
} from '../layout';
import { COMEBACK_CARDS, dealGame, playGame } from './batch';
import { OVERS } from './cards';
import {
  CARD,
  DRAW_ROW,
  DRAWN,
  FOLLOWERS,
  GAP,
  HAND,
  LOW_TAG,
  LUCK_ROW,
  NUMBER_SHIFT,
  PLAYABLE,
  RIVAL,
  TAG,
  TOP,
  WAITS_SHIFT,
} from './columns';
import { entrantAt } from './entrants';
import { chooseInLanes } from './lane-baselines';
import { SHUFFLED_TOGETHER, startDeals, writeDraws, writeWords } from './lane-dealing';
import {
  drawsWanted,
  isWaiting,
  makeMoves,
  playableOf,
  rowsOf,
  startLanes,
  suitsLanes,
  tagOf,
  turn,
  turnsOf,
  width,
  winnerAfter,
} from './lanes';
import { game, rules } from './state';
import { streamHigh, TALON_LANE } from './stream';
import { addDeals, addLength, addMeasures, addPlaces, noteMeasures, winOf } from './tally';
import { all, counting, gather, isNone, isSingle } from './vectors';

const UNFINISHED = 2;
// The measures in a tag: the turns with a choice, and a bit for each seat that has been far behind.
const CHOICE_COUNT = 0xff;
const TRAILED_BIT = 0x100;

/** In lanes nobody ends a run by choice. */
export function suitsLaneBatch(): bool {
  const first = entrantAt(0);
  const second = entrantAt(1);
  const mayStand = rules.special !== 0 && (first.passes || second.passes);
  return (
    rules.players === 2 &&
    rules.covered === 0 &&
    suitsLanes(0) &&
    max(first.kind, second.kind) < MC &&
    !mayStand
  );
}

function needsLuck(): bool {
  return max(entrantAt(0).kind, entrantAt(1).kind) >= RANDOM;
}

/** Both rotations have the same cards, and each seat the same luck. */
function shuffleDeals(first: u64, deals: i32): void {
  for (let index = 0; index < deals; index += SHUFFLED_TOGETHER) {
    startDeals(i32(first) + index, streamHigh(first, TALON_LANE, 0));
    writeDraws(-1, 31, DRAWS + 4 * index);
    for (let seat = 0; seat < 2 && needsLuck(); seat++) {
      startDeals(i32(first) + index, streamHigh(first, seat, 0));
      writeWords(LUCK + seat * LUCK_ROWS * ROW_BYTES + 4 * index, LUCK_ROWS);
    }
  }
}

function seatGames(deals: i32): void {
  const handRows = rules.handSize * ROW_BYTES;
  const topRow = DRAWS + 2 * handRows + ROW_BYTES;
  for (let at = 0; at < 4 * deals; at += 16) {
    const first = v128.load(handRows + at, DRAWS);
    const both = v128.load(2 * handRows + at, DRAWS);
    const drawn = v128.load(topRow + at);
    const rows = rowsOf(v128.xor(drawn, both), v128.xor(drawn, both));
    v128.store(at, first, HAND);
    v128.store(at, v128.xor(both, first), RIVAL);
    v128.store(at, playableOf(first, gather(rows, TOPS + (rules.isFirstCardActive ? 0 : 4))), PLAYABLE);
    v128.store(at, gather(rows, TOPS + 4), FOLLOWERS);
    v128.store(at, v128.and(gather(rows, TOPS + 8), all(rules.isFirstCardActive ? -1 : 0x7f)), TOP);
    v128.store(at, counting(topRow - TOPS + at, 4), DRAW_ROW);
    v128.store(at, drawn, DRAWN);
    v128.store(at, counting((at >> 2) << NUMBER_SHIFT, 1 << NUMBER_SHIFT), TAG);
    v128.store(at, counting(at * 0x10001, 4 * 0x10001), LUCK_ROW);
    v128.store(at, all(0), GAP);
  }
  // A game is given up as its talon empties, because passing may then be illegal.
  startLanes(deals, DRAWS - TOPS + 32 * ROW_BYTES);
}

/** Takes in the moves that have been chosen. */
function measureMoves(): void {
  const end = width;
  const sign = all(1 - 2 * (turn & 1));
  let at = 0;
  do {
    const playable = v128.load(at, PLAYABLE);
    const overs = v128.andnot(v128.and(playable, all(OVERS)), isSingle(v128.load(at, HAND)));
    const choices = i32x4.add(all(1), v128.and(isSingle(playable), isNone(overs)));
    const top = v128.load(at, TOP);
    const gains = v128.or(
      i32x4.shr_u(v128.andnot(drawsWanted(top), isWaiting(top)), 7),
      v128.not(isNone(v128.load(at, CARD))),
    );
    const gap = i32x4.add(v128.load(at, GAP), i32x4.mul(gains, sign));
    const firstTrails = v128.and(i32x4.gt_s(gap, all(COMEBACK_CARDS - 1)), all(TRAILED_BIT));
    const secondTrails = v128.and(i32x4.lt_s(gap, all(1 - COMEBACK_CARDS)), all(2 * TRAILED_BIT));
    v128.store(at, gap, GAP);
    v128.store(at, v128.or(i32x4.add(v128.load(at, TAG), choices), v128.or(firstTrails, secondTrails)), TAG);
    at += 16;
  } while (at < end);
}

function makeBatchMoves(): void {
  makeMoves(2, true, false);
}

function makeSpecialMoves(): void {
  makeMoves(2, true, true);
}

function playRotation(first: u64, deals: i32, rotation: i32, measures: bool): void {
  seatGames(deals);
  for (let player = rotation; width > 0; player ^= 1) {
    chooseInLanes(entrantAt(player).kind, entrantAt(player).passes);
    if (measures) measureMoves();
    if (rules.special === 0) makeBatchMoves();
    else makeSpecialMoves();
  }
  let choices = 0;
  let comebacks = 0;
  for (let index = 0; index < deals; index++) {
    let turns = turnsOf(index);
    let winner = winnerAfter(turns);
    if (turns > 0) {
      turns -= (tagOf(index) & LOW_TAG) >> WAITS_SHIFT;
      choices += tagOf(index) & CHOICE_COUNT;
      comebacks += i32((tagOf(index) & (TRAILED_BIT << winner)) !== 0);
    } else {
      dealGame(first + index, 0);
      playGame(first + index, rotation, 0, SEATINGS + 8 * rotation, measures);
      turns = game.turns;
      winner = game.winner < 0 ? UNFINISHED : game.winner;
    }
    addLength(turns);
    store<u8>(index, rotation === 0 ? winner : 3 * load<u8>(index, WINNERS) + winner, WINNERS);
  }
  noteMeasures(choices, comebacks);
  addMeasures();
}

/** Counts the deals in which those seats won the two rotations. */
function addOutcome(first: i32, second: i32, deals: f64): void {
  const seatWins = (first === UNFINISHED ? 0 : winOf(first)) + (second === UNFINISHED ? 0 : winOf(second));
  const wins = (first === UNFINISHED ? 0 : winOf(first)) + (second === UNFINISHED ? 0 : winOf(1 - second));
  addDeals(wins, seatWins, deals);
  if (!rules.playsForPlaces) return;
  // Places are doubled: a win counts 2, a loss 4 and an unfinished game 3, so two games sum to 6 ∓ the lead.
  const lead = (wins & 15) - (wins >> 4);
  addPlaces(0, 6 - lead, deals);
  addPlaces(1, 6 + lead, deals);
}

/** At most `MAX_WORLDS` deals, whose numbers have the same high word. */
export function playDealsInLanes(first: u64, deals: i32, measures: bool): void {
  shuffleDeals(first, deals);
  playRotation(first, deals, 0, measures);
  playRotation(first, deals, 1, measures);
  for (let index = 0; index < deals; index++) {
    const at = 4 * load<u8>(index, WINNERS);
    store<i32>(at, load<i32>(at, DEAL_OUTCOMES) + 1, DEAL_OUTCOMES);
  }
  for (let outcome = 0; outcome < 9; outcome++) {
    addOutcome(outcome / 3, outcome % 3, load<i32>(4 * outcome, DEAL_OUTCOMES));
    store<i32>(4 * outcome, 0, DEAL_OUTCOMES);
  }
}
