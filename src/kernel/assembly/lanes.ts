// Many games in step. A turn is made in all of them by short loops without branches, which a
// processor overlaps well. Their draws are dealt beforehand, so a game that needs its pile recycled is given up,
// for game.ts to finish or to play again.
import {
  COLUMN_BYTES,
  DECISIONS,
  ENDINGS,
  GIVEN_UP,
  GIVEN_UP_BYTES,
  MAX_LANE_TURNS,
  MAX_LANES,
  PACKERS,
  PLAYED,
  ROW_BYTES,
  TOPS,
} from '../layout';
import { isOver, overNaming, STAND } from './cards';
import {
  CARD,
  DRAW_ROW,
  DRAWN,
  ENDED,
  FOLLOWERS,
  GAP,
  HAND,
  handAfter,
  LOW_TAG,
  LUCK_ROW,
  MOVE_ROW,
  NUMBER_SHIFT,
  ONE_IN_RUN,
  OWED,
  PLAYABLE,
  REVERSED,
  RIVAL,
  RUN,
  STOPPED,
  TAG,
  TOP,
  WAITING,
  WAITS,
  WAITS_SHIFT,
} from './columns';
import { answersTo, debtOf, followersOf, joinersOf, passAfter, rules } from './state';
import { topKey } from './tree';
import { all, isNone, isSingle, pick } from './vectors';

/** The number of the games that fill up the last vector. */
const FILLER = MAX_LANES - 1;
export const MAX_GAMES = MAX_LANES - 4;

/** The bytes in use of each column: four for each game in play. */
export let width = 0;
export let turn = 0;
/** A game that reaches this row of draws is given up. */
export let lastRow = 0;

/** Whether lanes can play the rules, and every debt fits into `OWED`. */
let areRulesPlain = false;
/** Those of the rules' returners that have a debt to bring a player back with. */
let callers = 0;

export function suitsLanes(turnsSoFar: i32): bool {
  return areRulesPlain && turnsSoFar + MAX_LANE_TURNS < rules.maxTurns;
}

/**
 * The row of each move. `named` is `card`, but for an over it is the over of the suit that it names. As a
 * float, one card has the exponent 127 + its number, whose low five bits tell the rows apart.
 */
export function rowsOf(card: v128, named: v128): v128 {
  const byCard = v128.and(i32x4.shr_u(f32x4.convert_i32x4_s(card), 19), all(0x1f0));
  return v128.or(byCard, v128.and(i32x4.shr_u(f32x4.convert_i32x4_s(named), 17), all(0x600)));
}

/** No debt is larger than that of all the cards which can follow each other from `card` on. */
function debtsFrom(card: i32): i32 {
  let chain = 1 << card;
  let sum = 0;
  for (let done = 0; done !== chain; ) {
    const next = ctz(chain & ~done);
    done |= 1 << next;
    sum += debtOf(next);
    if (debtOf(next) > 0) chain |= answersTo(next) | joinersOf(next);
  }
  return sum;
}

/** After the rules have changed. */
export function prepareLanes(): void {
  const drawsOn = rules.playAfterDraw | rules.drawUntilPlayable | rules.playAfterDebt;
  areRulesPlain = (drawsOn | rules.carriers | rules.doublers) === 0;
  callers = 0;
  for (let card = 0; card < 32; card++) {
    if (debtsFrom(card) << ctz(OWED) > OWED) areRulesPlain = false;
    if (debtOf(card) > 0) callers |= rules.returners & (1 << card);
  }
  for (let row = 0; row < 128; row++) {
    const card = (row + 1) & 31;
    const move = isOver(card) ? overNaming(card, row >> 5) : card;
    const top =
      topKey(move, debtOf(move), passAfter(move) === STAND) | (((rules.reversers >> card) & 1) * REVERSED);
    v128.store(16 * row, i32x4(answersTo(move), followersOf(move), top, joinersOf(move)), TOPS);
  }
  for (let lanes = 0; lanes < 16; lanes++) {
    let at = 16 * lanes;
    for (let rest = lanes; rest !== 0; rest &= rest - 1, at += 4)
      store<i32>(at, 0x03020100 + 0x04040404 * ctz(rest), PACKERS);
  }
}

/** The lanes after the last game are given up at once. */
function fillUp(): void {
  v128.store(width, all(lastRow), DRAW_ROW);
  v128.store(width, all(FILLER << NUMBER_SHIFT), TAG);
}

/** The columns hold `games`. */
export function startLanes(games: i32, rowToGiveUpAt: i32): void {
  width = 4 * games;
  turn = 0;
  lastRow = rowToGiveUpAt;
  fillUp();
}

/** Where a game's list of decisions starts. The first word is the fillers'. */
export function headOf(game: i32): i32 {
  return 4 * game + 4;
}

/** The turns that a game took, or 0 if it was given up. */
export function turnsOf(game: i32): i32 {
  return load<i32>(8 * game, ENDINGS);
}

export function tagOf(game: i32): i32 {
  return load<i32>(8 * game, ENDINGS + 4);
}

/** Of two players, 0 for the first mover. Where a card can bring a player back, a game ends only after the loser's move. */
export function winnerAfter(turns: i32): i32 {
  return (turns & 1) ^ i32(rules.returners === 0);
}

export function playableOf(hand: v128, allowed: v128): v128 {
  const playable = v128.and(hand, allowed);
  return rules.notLast === 0 ? playable : v128.andnot(playable, v128.and(isSingle(hand), all(rules.notLast)));
}

/** 128 times the cards that a pass takes. */
export function drawsWanted(top: v128): v128 {
  return v128.and(i32x4.max_s(v128.and(top, all(OWED | STOPPED)), all(0x80)), all(OWED));
}

export function isWaiting(top: v128): v128 {
  return i32x4.shr_s(i32x4.shl(top, clz(WAITING)), 31);
}

function numberIn(tag: i32): i32 {
  return (tag >>> NUMBER_SHIFT) & (MAX_LANES - 1);
}

function notePlayed(tags: v128, cards: v128, row: i32): void {
  const places = v128.and(i32x4.shr_u(tags, NUMBER_SHIFT - 2), all(4 * (MAX_LANES - 1)));
  v128.store32_lane(row + i32x4.extract_lane(places, 0), cards, 0, PLAYED);
  v128.store32_lane(row + i32x4.extract_lane(places, 1), cards, 1, PLAYED);
  v128.store32_lane(row + i32x4.extract_lane(places, 2), cards, 2, PLAYED);
  v128.store32_lane(row + i32x4.extract_lane(places, 3), cards, 3, PLAYED);
}

function keptAt(game: i32, column: i32): i32 {
  return GIVEN_UP + GIVEN_UP_BYTES * game + 4 * ((column - HAND) / COLUMN_BYTES);
}

/** Keeps the columns of the games in those lanes of a vector, with the turn in place of the card. */
function keepGivenUp(vector: i32, lanes: i32): void {
  for (let rest = lanes; rest !== 0; rest &= rest - 1) {
    const at = vector + 4 * ctz(rest);
    const number = numberIn(load<i32>(at, TAG));
    if (number === FILLER) return;
    for (let column = HAND; column < CARD; column += COLUMN_BYTES)
      store<i32>(keptAt(number, column), load<i32>(column + at));
    store<i32>(keptAt(number, CARD), turn);
  }
}

/** A game's word of a column, just before the pass at which it was given up. */
export function keptOf(game: i32, column: i32): i32 {
  return load<i32>(keptAt(game, column));
}

export function turnsKeptOf(game: i32): i32 {
  return keptOf(game, CARD);
}

function noteEndings(end: i32): void {
  for (let at = 0; at < end; at += 4) {
    const tag = load<i32>(at, ENDED);
    const game = numberIn(tag);
    store<i32>(8 * game, turn & ~(tag >> 31), ENDINGS);
    store<i32>(8 * game, tag, ENDINGS + 4);
    store<i32>(tag & LOW_TAG, 0, DECISIONS);
  }
}

/**
 * Makes the chosen moves, and packs the games that go on to the front. The games of a batch have luck and
 * measures. Where one of two players `mayGoOn`, the other gets an empty turn in between, so that all lanes
 * keep one mover. The compiler makes a copy for each caller, without the parts that its constants rule out.
 */
export function makeMoves(players: i32, isBatch: bool, mayGoOn: bool): void {
  const end = width;
  const returners = rules.returners;
  const calling = all(callers);
  const limit = all(lastRow);
  const playedRow = turn * COLUMN_BYTES;
  const lastHand = handAfter(players - 1);
  let kept = 0;
  let ended = 0;
  let at = 0;
  do {
    // A lane reads one place: the row of its move, or the row of draws that its pass reaches.
    const card = v128.load(at, CARD);
    const top = v128.load(at, TOP);
    const passes = isNone(card);
    const waits = mayGoOn ? isWaiting(top) : all(0);
    const rowsDown = i32x4.shl(
      v128.and(drawsWanted(top), mayGoOn ? v128.andnot(passes, waits) : passes),
      ctz(ROW_BYTES) - 7,
    );
    const drawRow = i32x4.min_u(i32x4.add(v128.load(at, DRAW_ROW), rowsDown), limit);
    const places = pick(passes, drawRow, v128.load(at, MOVE_ROW));
    const row0 = v128.load(i32x4.extract_lane(places, 0), TOPS);
    const row1 = v128.load(i32x4.extract_lane(places, 1), TOPS);
    const row2 = v128.load(i32x4.extract_lane(places, 2), TOPS);
    const row3 = v128.load(i32x4.extract_lane(places, 3), TOPS);
    const early = i32x4.shuffle(row0, row1, 0, 4, 1, 5);
    const late = i32x4.shuffle(row2, row3, 0, 4, 1, 5);
    const firstWords = i64x2.shuffle(early, late, 0, 2);
    const earlyEnds = i32x4.shuffle(row0, row1, 2, 6, 3, 7);
    const lateEnds = i32x4.shuffle(row2, row3, 2, 6, 3, 7);
    const played = i64x2.shuffle(earlyEnds, lateEnds, 0, 2);

    const hand = v128.xor(v128.load(at, HAND), card);
    const rival = v128.load(at, RIVAL);
    let isWon = isNone(returners === 0 ? hand : v128.or(rival, v128.and(card, calling)));
    let tags = v128.load(at, TAG);
    let followers = pick(passes, v128.load(at, FOLLOWERS), i64x2.shuffle(early, late, 1, 3));
    let allowed = pick(passes, followers, firstWords);
    let newTop = pick(
      passes,
      v128.and(top, all(0x7f | REVERSED)),
      i32x4.add(v128.and(top, all(OWED | REVERSED)), played),
    );
    if (mayGoOn) {
      const joiners = playableOf(hand, v128.andnot(i64x2.shuffle(earlyEnds, lateEnds, 1, 3), passes));
      const endsRun = isNone(joiners);
      const run = v128.and(top, all(RUN));
      const isBurnt = v128.andnot(i32x4.eq(run, all(rules.burns ? 3 * ONE_IN_RUN : -1)), passes);
      const isPlain = v128.or(
        isNone(hand),
        v128.andnot(isNone(v128.and(card, all(rules.repeaters))), isBurnt),
      );
      const passesTurn = v128.and(endsRun, isPlain);
      const keepsDebt = v128.and(isPlain, isNone(v128.and(card, all(rules.cancellers))));
      newTop = v128.and(newTop, v128.or(keepsDebt, all(~(OWED | STOPPED))));
      newTop = v128.or(newTop, v128.andnot(i32x4.add(run, all(ONE_IN_RUN)), endsRun));
      newTop = pick(
        waits,
        v128.xor(top, all(WAITING)),
        v128.or(newTop, v128.andnot(all(WAITING), passesTurn)),
      );
      // The empty turn is a pass, after which the followers are offered.
      followers = pick(endsRun, followers, joiners);
      allowed = v128.and(allowed, passesTurn);
      isWon = v128.and(isWon, passesTurn);
      if (isBatch) tags = i32x4.add(tags, v128.and(waits, all(1 << WAITS_SHIFT)));
      else v128.store(at, i32x4.sub(v128.load(at, WAITS), waits), WAITS);
    }
    const isGivenUp = i32x4.eq(drawRow, limit);
    const endings = i32x4.bitmask(v128.or(isWon, isGivenUp));
    if (!isBatch) {
      notePlayed(tags, card, playedRow);
      keepGivenUp(at, i32x4.bitmask(isGivenUp));
    }
    v128.store(
      ended,
      i8x16.swizzle(v128.or(tags, i32x4.shl(isGivenUp, 31)), v128.load(16 * endings, PACKERS)),
      ENDED,
    );

    const packer = v128.load(16 * (endings ^ 15), PACKERS);
    const drawnBefore = v128.load(at, DRAWN);
    const drawn = v128.and(v128.xor(firstWords, drawnBefore), passes);
    v128.store(kept, i8x16.swizzle(rival, packer), HAND);
    for (let column = RIVAL; column < lastHand; column += COLUMN_BYTES) {
      v128.store(column + kept, i8x16.swizzle(v128.load(column + at, COLUMN_BYTES), packer));
    }
    v128.store(lastHand + kept, i8x16.swizzle(v128.or(hand, drawn), packer));
    v128.store(kept, i8x16.swizzle(playableOf(rival, allowed), packer), PLAYABLE);
    v128.store(kept, i8x16.swizzle(followers, packer), FOLLOWERS);
    v128.store(kept, i8x16.swizzle(newTop, packer), TOP);
    v128.store(kept, i8x16.swizzle(drawRow, packer), DRAW_ROW);
    v128.store(kept, i8x16.swizzle(v128.xor(drawnBefore, drawn), packer), DRAWN);
    v128.store(kept, i8x16.swizzle(tags, packer), TAG);
    if (isBatch || mayGoOn || players > 2)
      v128.store(kept, i8x16.swizzle(v128.load(at, LUCK_ROW), packer), LUCK_ROW);
    if (isBatch) v128.store(kept, i8x16.swizzle(v128.load(at, GAP), packer), GAP);
    ended += 4 * popcnt(endings);
    at += 16;
    kept = at - ended;
  } while (at < end);
  width = kept;
  turn++;
  fillUp();
  noteEndings(ended);
}
