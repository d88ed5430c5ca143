// Many two-player games in step. A turn is made in all of them by short loops without branches, which a
// processor overlaps well. Their draws are dealt beforehand, so a game that needs its pile recycled is given up,
// to be played again by game.ts.
import { DECISIONS, ENDINGS, MAX_LANES, PACKERS, ROW_BYTES, TOPS } from '../layout';
import { isOver, overNaming, STAND } from './cards';
import {
  CARD,
  DRAW_ROW,
  DRAWN,
  ENDED,
  FOLLOWERS,
  GAP,
  HAND,
  LOW_TAG,
  LUCK_ROW,
  MOVE_ROW,
  NUMBER_SHIFT,
  OWED,
  PLAYABLE,
  REVERSED,
  RIVAL,
  STOPPED,
  TAG,
  TOP,
} from './columns';
import { answersTo, debtOf, followersOf, passAfter, rules } from './state';
import { keysOf, slotsOf, topKey } from './tree';
import { all, isNone, isSingle, pick } from './vectors';

/** No game that lanes finish is longer: each of 31 cards can be drawn, played and stood for. */
const MAX_LANE_TURNS = 96;
/** The number of the games that fill up the last vector. */
const FILLER = MAX_LANES - 1;
export const MAX_GAMES = MAX_LANES - 4;

/** Four bytes for each game in play. */
export let width = 0;
export let turn = 0;
/** A game that reaches this row of draws is given up. */
export let lastRow = 0;
let isBatch = false;
let decisionsEnd = 0;

export function suitsLanes(turnsSoFar: i32): bool {
  return rules.players === 2 && !rules.playAfterDraw && turnsSoFar + MAX_LANE_TURNS < rules.maxTurns;
}

/**
 * The row of each move. `named` is `card`, but for an over it is the over of the suit that it names. As a
 * float, one card has the exponent 127 + its number, whose low five bits tell the rows apart.
 */
export function rowsOf(card: v128, named: v128): v128 {
  const byCard = v128.and(i32x4.shr_u(f32x4.convert_i32x4_s(card), 19), all(0x1f0));
  return v128.or(byCard, v128.and(i32x4.shr_u(f32x4.convert_i32x4_s(named), 17), all(0x600)));
}

/** After the rules have changed. */
export function prepareLanes(): void {
  for (let row = 0; row < 128; row++) {
    const card = (row + 1) & 31;
    const move = isOver(card) ? overNaming(card, row >> 5) : card;
    const top =
      topKey(move, debtOf(move), passAfter(move) === STAND) | (((rules.reversers >> card) & 1) * REVERSED);
    v128.store(16 * row, i32x4(answersTo(move), followersOf(move), top, 0), TOPS);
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

/** The columns hold `games`. Those of a batch have luck and measures, and those of a search have decisions. */
export function startLanes(games: i32, rowToGiveUpAt: i32, areOfBatch: bool): void {
  width = 4 * games;
  turn = 0;
  lastRow = rowToGiveUpAt;
  isBatch = areOfBatch;
  decisionsEnd = headOf(MAX_LANES) + 60;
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

/** 0 for the first mover. Where a card can bring a player back, a game ends only after the loser's move. */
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

/** Adds this turn to each game's list. One that is forced gets overwritten by the next. */
export function noteDecisions(seat: i32): void {
  const firstHands = seat === 0 ? HAND : RIVAL;
  const secondHands = seat === 0 ? RIVAL : HAND;
  const end = width;
  let block = decisionsEnd;
  let at = 0;
  do {
    const hand = v128.load(at, HAND);
    const playable = v128.load(at, PLAYABLE);
    const tags = v128.load(at, TAG);
    block += 80;
    const keys = keysOf(v128.load(at, TOP), v128.load(firstHands + at), v128.load(secondHands + at));
    v128.store(block, keys, DECISIONS - 64);
    v128.store(block, hand, DECISIONS - 48);
    v128.store(block, playable, DECISIONS - 32);
    v128.store(block, slotsOf(keys, hand), DECISIONS - 16);
    store<i32>(load<i32>(at, TAG) & LOW_TAG, block, DECISIONS);
    store<i32>(load<i32>(at, TAG + 4) & LOW_TAG, block + 4, DECISIONS);
    store<i32>(load<i32>(at, TAG + 8) & LOW_TAG, block + 8, DECISIONS);
    store<i32>(load<i32>(at, TAG + 12) & LOW_TAG, block + 12, DECISIONS);
    const moved = v128.and(v128.xor(tags, i32x4.add(all(block), i32x4(0, 4, 8, 12))), all(LOW_TAG));
    v128.store(at, v128.xor(tags, v128.andnot(moved, v128.or(isNone(playable), isSingle(hand)))), TAG);
    at += 16;
  } while (at < end);
  decisionsEnd = block;
}

function noteEndings(end: i32): void {
  for (let at = 0; at < end; at += 4) {
    const tag = load<i32>(at, ENDED);
    const game = (tag >>> NUMBER_SHIFT) & (MAX_LANES - 1);
    store<i32>(8 * game, turn & ~(tag >> 31), ENDINGS);
    store<i32>(8 * game, tag, ENDINGS + 4);
    store<i32>(tag & LOW_TAG, 0, DECISIONS);
  }
}

/** Makes the chosen moves, and packs the games that go on to the front. */
export function makeMoves(): void {
  const end = width;
  const returners = rules.returners;
  const limit = all(lastRow);
  let kept = 0;
  let ended = 0;
  let at = 0;
  do {
    // A lane reads one place: the row of its move, or the row of draws that its pass reaches.
    const card = v128.load(at, CARD);
    const top = v128.load(at, TOP);
    const passes = isNone(card);
    const rowsDown = i32x4.shl(v128.and(drawsWanted(top), passes), ctz(ROW_BYTES) - 7);
    const drawRow = i32x4.min_u(i32x4.add(v128.load(at, DRAW_ROW), rowsDown), limit);
    const places = pick(passes, drawRow, v128.load(at, MOVE_ROW));
    const row0 = v128.load(i32x4.extract_lane(places, 0), TOPS);
    const row1 = v128.load(i32x4.extract_lane(places, 1), TOPS);
    const row2 = v128.load(i32x4.extract_lane(places, 2), TOPS);
    const row3 = v128.load(i32x4.extract_lane(places, 3), TOPS);
    const early = i32x4.shuffle(row0, row1, 0, 4, 1, 5);
    const late = i32x4.shuffle(row2, row3, 0, 4, 1, 5);
    const firstWords = i64x2.shuffle(early, late, 0, 2);
    const played = i64x2.shuffle(
      i32x4.shuffle(row0, row1, 2, 6, 3, 7),
      i32x4.shuffle(row2, row3, 2, 6, 3, 7),
      0,
      2,
    );

    const hand = v128.xor(v128.load(at, HAND), card);
    const rival = v128.load(at, RIVAL);
    const isWon = isNone(returners === 0 ? hand : v128.or(rival, v128.and(card, all(returners))));
    const isGivenUp = i32x4.eq(drawRow, limit);
    const endings = i32x4.bitmask(v128.or(isWon, isGivenUp));
    const tags = v128.load(at, TAG);
    v128.store(
      ended,
      i8x16.swizzle(v128.or(tags, i32x4.shl(isGivenUp, 31)), v128.load(16 * endings, PACKERS)),
      ENDED,
    );

    const packer = v128.load(16 * (endings ^ 15), PACKERS);
    const drawnBefore = v128.load(at, DRAWN);
    const drawn = v128.and(v128.xor(firstWords, drawnBefore), passes);
    const followers = pick(passes, v128.load(at, FOLLOWERS), i64x2.shuffle(early, late, 1, 3));
    const newTop = pick(
      passes,
      v128.and(top, all(0x7f | REVERSED)),
      i32x4.add(v128.and(top, all(OWED | REVERSED)), played),
    );
    v128.store(kept, i8x16.swizzle(rival, packer), HAND);
    v128.store(kept, i8x16.swizzle(v128.or(hand, drawn), packer), RIVAL);
    v128.store(kept, i8x16.swizzle(playableOf(rival, pick(passes, followers, firstWords)), packer), PLAYABLE);
    v128.store(kept, i8x16.swizzle(followers, packer), FOLLOWERS);
    v128.store(kept, i8x16.swizzle(newTop, packer), TOP);
    v128.store(kept, i8x16.swizzle(drawRow, packer), DRAW_ROW);
    v128.store(kept, i8x16.swizzle(v128.xor(drawnBefore, drawn), packer), DRAWN);
    v128.store(kept, i8x16.swizzle(tags, packer), TAG);
    if (isBatch) {
      v128.store(kept, i8x16.swizzle(v128.load(at, LUCK_ROW), packer), LUCK_ROW);
      v128.store(kept, i8x16.swizzle(v128.load(at, GAP), packer), GAP);
    }
    ended += 4 * popcnt(endings);
    at += 16;
    kept = at - ended;
  } while (at < end);
  width = kept;
  turn++;
  fillUp();
  noteEndings(ended);
}
