// Many games in step: which lanes are in play, and what becomes of a game that leaves them.
import {
  COLUMN_BYTES,
  DECISIONS,
  ENDINGS,
  GIVEN_UP,
  GIVEN_UP_BYTES,
  MAX_LANES,
  PILE,
  PLAYED,
  ROW_BYTES,
  TOPS,
  VACATED,
} from '../layout';
import { DRAW, isOver, overNaming } from './cards';
import {
  DRAW_ROW,
  DRAWN,
  DREW,
  ENDED,
  FOLLOWERS,
  HAND,
  LOW_TAG,
  NUMBER_SHIFT,
  PLAYABLE,
  REVERSED,
  SEAT,
  SIZES,
  TAG,
  TOP,
  WAITS,
} from './columns';
import { makePass } from './game';
import { mayGoOn, seatsDiffer } from './lane-rules';
import { game, handOf, rules, setHand } from './state';
import { all } from './vectors';

/** The number of the games that fill up the last vector. */
const FILLER = MAX_LANES - 1;
export const MAX_GAMES = MAX_LANES - 4;

/** The bytes in use of each column: four for each game in play. */
export let width = 0;
export let turn = 0;
/** Whose turn it is, in steps from the first mover. */
export let mover = 0;
/** The first row of draws that has not been dealt. A game that reaches it is given up. */
export let endRow = 0;
let columnsEnd = 0;

/** How a game left the lanes, with its last words of three columns. */
@unmanaged
export class Ending {
  /** The empty ones included. */
  turns: u16;
  /** In steps from the first mover, or −1 if the game was given up. */
  winner: i16;
  tag: i32;
  waits: i32;
  sizes: i32;
}

export function endingOf(number: i32): Ending {
  return changetype<Ending>(ENDINGS + 16 * number);
}

/** `value` modulo the number of players, if it is less than two rounds. */
function withinRound(value: i32): i32 {
  return select(value, value - rules.players, value < rules.players);
}

/** The column of the hand that is `steps` turns after the mover's. */
export function handAfter(steps: i32): i32 {
  return HAND + withinRound(mover + steps) * COLUMN_BYTES;
}

export function seatAt(seat: i32, steps: i32): i32 {
  return withinRound(seat + select(steps, rules.players - steps, game.direction > 0));
}

/** The column of this turn's moves: each one's card as a set, or 0 for a pass. */
export function chosenCards(): i32 {
  return PLAYED + turn * COLUMN_BYTES;
}

/** Where a game's list of decisions starts. The first word is the fillers'. */
export function headOf(number: i32): i32 {
  return 4 * number + 4;
}

/** The lanes after the last game are given up at once. */
function fillUp(): void {
  v128.store(width, all(endRow), DRAW_ROW);
  v128.store(width, all(FILLER << NUMBER_SHIFT), TAG);
}

/** The columns before `endColumn` hold `games`. */
export function startLanes(games: i32, undealtRow: i32, endColumn: i32): void {
  width = 4 * games;
  turn = mover = 0;
  endRow = undealtRow;
  columnsEnd = endColumn;
  fillUp();
}

function keep(number: i32, lane: i32): void {
  let to = GIVEN_UP + GIVEN_UP_BYTES * number;
  for (let column = HAND; column < columnsEnd; column += COLUMN_BYTES, to += 4)
    store<i32>(to, load<i32>(column + lane));
}

/** The address of the last word that a game which was given up had in a column. */
export function keptAt(number: i32, column: i32): i32 {
  return GIVEN_UP + GIVEN_UP_BYTES * number + 4 * (u32(column - HAND) / COLUMN_BYTES);
}

function keptOf(number: i32, column: i32): i32 {
  return load<i32>(keptAt(number, column));
}

function moveGame(from: i32, to: i32): void {
  store<i32>(to, load<i32>(from, HAND), HAND);
  store<i32>(to, load<i32>(from, HAND + COLUMN_BYTES), HAND + COLUMN_BYTES);
  for (let at = 2 * COLUMN_BYTES; at < rules.players * COLUMN_BYTES; at += COLUMN_BYTES)
    store<i32>(at + to, load<i32>(at + from, HAND), HAND);
  store<i32>(to, load<i32>(from, PLAYABLE), PLAYABLE);
  store<i32>(to, load<i32>(from, FOLLOWERS), FOLLOWERS);
  store<i32>(to, load<i32>(from, TOP), TOP);
  store<i32>(to, load<i32>(from, DRAW_ROW), DRAW_ROW);
  store<i32>(to, load<i32>(from, DRAWN), DRAWN);
  store<i32>(to, load<i32>(from, TAG), TAG);
  for (let column = WAITS; column < columnsEnd; column += COLUMN_BYTES)
    store<i32>(column + to, load<i32>(column + from));
}

/** Takes out the games that the first `bytes` of `ENDED` list. The last game in play fills each gap. */
export function endTurn(bytes: i32): void {
  const next = withinRound(mover + 1);
  // Where a card can bring a player back, a game ends only as the winner's turn comes round.
  const winner = rules.returners === 0 ? mover : next;
  const turns = ++turn;
  let last = width;
  mover = next;
  for (let at = bytes - (-last & 12); at > 0; at -= 4) {
    const lane = load<i32>(at, ENDED - 4);
    const tag = load<i32>(lane, TAG);
    const number = (tag >>> NUMBER_SHIFT) & (MAX_LANES - 1);
    const ending = endingOf(number);
    ending.turns = u16(turns);
    ending.winner = i16(winner);
    ending.tag = tag;
    ending.waits = load<i32>(lane, WAITS);
    ending.sizes = load<i32>(lane, SIZES);
    store<i32>(tag & LOW_TAG, 0, DECISIONS);
    if (load<i32>(lane, DRAW_ROW) >= endRow) {
      ending.winner = -1;
      keep(number, lane);
    }
    last -= 4;
    moveGame(last, lane);
    store<i32>(2 * last, turns, VACATED);
    store<i32>(2 * last, lane, VACATED + 4);
  }
  width = last;
  fillUp();
}

/** Adds the cards that a game played in its first turns to the pile, following it from lane to lane. */
function layPlayed(number: i32, turns: i32): void {
  let size = game.pileSize;
  let past = 0;
  for (let lane = 4 * number; past < turns; lane = load<i32>(2 * lane, VACATED + 4)) {
    for (const until = min(turns, load<i32>(2 * lane, VACATED)); past < until; past++) {
      const card = load<i32>(past * COLUMN_BYTES + lane, PLAYED);
      store<u8>(size, ctz(card), PILE);
      size += i32(card !== 0);
    }
  }
  game.pileSize = size;
}

/**
 * Takes the game in play from where lanes began to where they gave that game up, and ends the draw that they
 * could not. The caller has set the talon as it is after the rows that were dealt. Gives the seat that drew.
 */
export function resume(number: i32): i32 {
  const top = keptOf(number, TOP);
  const ending = endingOf(number);
  const turns = ending.turns - 1;
  const steps = u32(turns) % u32(rules.players);
  layPlayed(number, turns);
  game.turns += mayGoOn() ? turns - ending.waits : turns;
  game.run = game.runDebt = game.idleSeats = 0;
  game.direction = top & REVERSED ? -1 : 1;
  game.seat = seatsDiffer() ? seatAt(keptOf(number, SEAT), rules.players - 1) : seatAt(game.seat, steps);
  for (let later = 0; later < rules.players; later++) {
    const seat = seatAt(game.seat, later);
    setHand(seat, keptOf(number, HAND + withinRound(steps + later) * COLUMN_BYTES));
    game.idleSeats |= i32(handOf(seat) === 0) << seat;
  }
  // The last pass read a row that was never dealt. It gets what the last real row has instead.
  const lacking = (keptOf(number, DRAW_ROW) - endRow) / ROW_BYTES + 1;
  const drawn = load<i32>(keptOf(number, DRAW_ROW) - lacking * ROW_BYTES, TOPS);
  game.hand = handOf(game.seat) ^ keptOf(number, DRAWN) ^ drawn;
  game.lastPlay = isOver(top) ? overNaming(top & 31, (top >> 5) & 3) : top & 31;
  game.owed = top & DREW ? 0 : lacking;
  game.pass = DRAW;
  const passer = game.seat;
  makePass();
  return passer;
}
