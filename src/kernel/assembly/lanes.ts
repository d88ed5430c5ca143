// Many two-player games in step, four to a vector. One pass makes one turn in all of them, and packs the games
// that go on to the front. Their draws are dealt beforehand, so a game that needs its pile recycled is given up,
// to be played again by game.ts.
import {
  ACE_FIRST,
  COLUMN_BYTES,
  DECISIONS,
  ENDINGS,
  GREEDY,
  KREJCA,
  LANES,
  LUCK,
  LUCK_ROWS,
  MAX_LANES,
  PACKERS,
  ROW_BYTES,
  TOPS,
} from '../layout';
import { isOver, OVERS, overNaming, STAND } from './cards';
import { aceFirstChoice, greedyChoice, namingAtRandom, nthOf } from './lane-baselines';
import { answersTo, debtOf, followersOf, passAfter, rules } from './state';
import { topKey } from './tree';
import { all, below, exponentOf, firstOf, gather, isNone, isSingle, orElse, pick, sizesOf } from './vectors';

// The columns.
export const HAND = LANES;
export const RIVAL = HAND + COLUMN_BYTES;
export const ALLOWED = RIVAL + COLUMN_BYTES;
export const FOLLOWERS = ALLOWED + COLUMN_BYTES;
/** As `topKey` packs it. Bit 13 is set while play is reversed. */
export const TOP = FOLLOWERS + COLUMN_BYTES;
/** The address of the game's latest row of draws, and the cards there. */
export const DRAW_ROW = TOP + COLUMN_BYTES;
export const DRAWN = DRAW_ROW + COLUMN_BYTES;
/** Bits 20–29 are the game's number. The low bits are where its list of decisions ends, or else its measures. */
export const TAG = DRAWN + COLUMN_BYTES;
/** Where the mover, and in the high half the rival, have got to in the rows of luck. */
export const LUCK_ROW = TAG + COLUMN_BYTES;
/** How many more cards the mover holds than the rival. */
export const GAP = LUCK_ROW + COLUMN_BYTES;
/** A given first move: the card that it plays, if any, and its choice. */
export const GIVEN_CARD = GAP + COLUMN_BYTES;
export const GIVEN_CHOICE = GIVEN_CARD + COLUMN_BYTES;
/** The tags of the games that a pass has ended. */
const ENDED = GIVEN_CHOICE + COLUMN_BYTES;

export const NUMBER_SHIFT = 20;
const LOW_TAG = (1 << NUMBER_SHIFT) - 1;
export const CHOICE_COUNT = 0xff;
/** Set once the first mover, or in the next bit the other player, has been far behind. */
export const TRAILED_BIT = 0x100;
export const COMEBACK_CARDS = 3;
export const REVERSED = 0x2000;
const OWED = 0xf80;

/** In place of a baseline: the move in the given columns. */
export const GIVEN = -1;

// What a pass does beside the move.
export const NOTES_DECISIONS = 1;
/** Keeps all of `TOP`, which only the tree needs. */
export const KEEPS_KEYS = 2;
export const MEASURES = 4;
export const KEEPS_LUCK = 8;
/** The rules bar or bring back a last card, or reverse play. */
const HAS_RARE_RULES = 16;
/** `random` counts passing as a choice. */
export const COUNTS_PASS = 32;

/** No game that lanes finish is longer: each of 31 cards can be drawn, played and stood for. */
const MAX_LANE_TURNS = 96;

let count = 0;
let turn = 0;
let drawsEnd = 0;
let decisionsEnd = 0;

export function suitsLanes(turnsSoFar: i32): bool {
  return rules.players === 2 && !rules.playAfterDraw && turnsSoFar + MAX_LANE_TURNS < rules.maxTurns;
}

/** After the rules have changed. */
export function prepareLanes(): void {
  for (let card = 0; card < 32; card++) {
    const move = isOver(card) ? overNaming(card, card >> 3) : card;
    const top = topKey(move, debtOf(move), passAfter(move) === STAND);
    v128.store(16 * card, i32x4(answersTo(move), followersOf(move), top, 0), TOPS);
  }
  for (let lanes = 0; lanes < 16; lanes++) {
    let at = 16 * lanes;
    for (let rest = lanes; rest !== 0; rest &= rest - 1, at += 4)
      store<i32>(at, 0x03020100 + 0x04040404 * ctz(rest), PACKERS);
  }
}

/** The columns hold `games`. One is given up when it draws the row at `lastRow`, or one beyond. */
export function startLanes(games: i32, lastRow: i32): void {
  count = games;
  turn = 0;
  drawsEnd = lastRow;
  // The first words are the heads of the lists, after one that unused lanes may write.
  decisionsEnd = 4 * MAX_LANES + 64;
}

export function areLanesDone(): bool {
  return count === 0;
}

/** The first of a game's decisions. */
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

/** The address of each choice's row in the table. */
export function rowsOf(choices: v128): v128 {
  return i32x4.add(i32x4.shr_u(exponentOf(choices), 19), all(TOPS - 127 * 16));
}

/** Adds a block of four decisions to the lists, and gives the new tags. Those that are forced get overwritten. */
function noteDecisions(hand: v128, rival: v128, playable: v128, top: v128, tags: v128, isUsed: v128): v128 {
  const block = decisionsEnd + 64;
  decisionsEnd += 80;
  v128.store(block, hand, DECISIONS - 64);
  v128.store(block, rival, DECISIONS - 48);
  v128.store(block, playable, DECISIONS - 32);
  v128.store(block, top, DECISIONS - 16);
  const ends = v128.and(v128.and(tags, all(LOW_TAG)), isUsed);
  store<i32>(i32x4.extract_lane(ends, 0), block, DECISIONS);
  store<i32>(i32x4.extract_lane(ends, 1), block + 4, DECISIONS);
  store<i32>(i32x4.extract_lane(ends, 2), block + 8, DECISIONS);
  store<i32>(i32x4.extract_lane(ends, 3), block + 12, DECISIONS);
  const isForced = v128.or(isNone(playable), isSingle(hand));
  return v128.xor(tags, v128.andnot(v128.xor(ends, i32x4.add(all(block), i32x4(0, 4, 8, 12))), isForced));
}

/** Counts a turn with more than one way to play a card, and notes who is far behind after it. */
function measured(tags: v128, hand: v128, playable: v128, gap: v128, mover: i32): v128 {
  const overs = v128.andnot(v128.and(playable, all(OVERS)), isSingle(hand));
  const isPlain = v128.and(isSingle(playable), isNone(overs));
  const moverTrails = v128.and(i32x4.gt_s(gap, all(COMEBACK_CARDS - 1)), all(TRAILED_BIT << mover));
  const rivalTrails = v128.and(i32x4.lt_s(gap, all(1 - COMEBACK_CARDS)), all(TRAILED_BIT << (1 - mover)));
  return v128.or(i32x4.add(i32x4.add(tags, all(1)), isPlain), v128.or(moverTrails, rivalTrails));
}

/** The cards that `krejca` chooses among. */
function krejcaCards(playable: v128, top: v128): v128 {
  const isOnOver = i32x4.eq(v128.and(top, all(7)), all(5));
  const suit = i8x16.eq(i32x4.mul(v128.and(top, all(0x60)), all(0x01010101)), all(0x60402000));
  const cards = v128.and(playable, v128.or(v128.or(isOnOver, suit), all(~OVERS)));
  return rules.voluntaryDraw ? cards : orElse(cards, playable);
}

function keep(column: i32, at: i32, values: v128, packer: v128): void {
  v128.store(column + at, i8x16.swizzle(values, packer));
}

function playTurn(kind: i32, flags: i32): void {
  const end = 4 * count;
  const lastRow = all(drawsEnd);
  let kept = 0;
  let ended = 0;
  for (let at = 0; at < end; at += 16) {
    const isUsed = i32x4.gt_s(all(end - at), i32x4(0, 4, 8, 12));
    const hand = v128.load(at, HAND);
    const rival = v128.load(at, RIVAL);
    const top = v128.load(at, TOP);
    let tags = v128.load(at, TAG);
    let playable = v128.and(hand, v128.load(at, ALLOWED));
    if (flags & HAS_RARE_RULES)
      playable = v128.andnot(playable, v128.and(isSingle(hand), all(rules.notLast)));
    if (flags & NOTES_DECISIONS) tags = noteDecisions(hand, rival, playable, top, tags, isUsed);

    let card = playable;
    let choice = playable;
    let luck = flags & KEEPS_LUCK ? v128.load(at, LUCK_ROW) : all(0);
    let isOutOfLuck = all(0);
    if (kind === GIVEN) {
      card = v128.load(at, GIVEN_CARD);
      choice = v128.load(at, GIVEN_CHOICE);
    } else if (kind <= ACE_FIRST) {
      choice = kind === GREEDY ? greedyChoice(hand, playable) : aceFirstChoice(hand, playable);
      card = pick(isNone(v128.and(choice, all(OVERS))), choice, firstOf(playable));
    } else {
      const cards = kind === KREJCA ? krejcaCards(playable, top) : playable;
      const row = v128.and(luck, all(0xffff));
      const words = LUCK + (turn & 1) * 32 * ROW_BYTES;
      const counts = i32x4.add(sizesOf(cards), all(i32((flags & COUNTS_PASS) !== 0)));
      card = nthOf(cards, below(gather(row, words), counts));
      choice = namingAtRandom(card, gather(row, words + ROW_BYTES));
      const unused = i32x4.add(isNone(cards), isNone(v128.and(card, all(OVERS))));
      isOutOfLuck = i32x4.gt_s(row, all((LUCK_ROWS - 1) * ROW_BYTES - 1));
      luck = i32x4.add(luck, i32x4.mul(i32x4.add(unused, all(2)), all(ROW_BYTES)));
    }

    // A lane reads one place: the row of its card in the table, or the row of draws that its pass reaches.
    const passes = kind === GREEDY || kind === ACE_FIRST ? isNone(playable) : isNone(card);
    const wanted = v128.and(v128.and(i32x4.max_s(v128.and(top, all(0x1f80)), all(0x80)), all(OWED)), passes);
    const drawRow = i32x4.min_u(i32x4.add(v128.load(at, DRAW_ROW), i32x4.shl(wanted, 3)), lastRow);
    const places = pick(passes, drawRow, rowsOf(choice));
    const row0 = v128.load(i32x4.extract_lane(places, 0));
    const row1 = v128.load(i32x4.extract_lane(places, 1));
    const row2 = v128.load(i32x4.extract_lane(places, 2));
    const row3 = v128.load(i32x4.extract_lane(places, 3));
    const early = i32x4.shuffle(row0, row1, 0, 4, 1, 5);
    const late = i32x4.shuffle(row2, row3, 0, 4, 1, 5);
    const firstWords = i64x2.shuffle(early, late, 0, 2);
    const played = i64x2.shuffle(
      i32x4.shuffle(row0, row1, 2, 6, 3, 7),
      i32x4.shuffle(row2, row3, 2, 6, 3, 7),
      0,
      2,
    );

    const drawnBefore = v128.load(at, DRAWN);
    const drawn = v128.and(v128.xor(firstWords, drawnBefore), passes);
    const newHand = v128.or(v128.xor(hand, card), drawn);
    const followers = pick(passes, v128.load(at, FOLLOWERS), i64x2.shuffle(early, late, 1, 3));
    let newTop = i32x4.add(v128.and(top, all(OWED | REVERSED)), played);
    if (flags & KEEPS_KEYS) {
      // The table has the over of the named suit, not the one that was played.
      newTop = i32x4.add(newTop, i32x4.shr_s(i32x4.sub(exponentOf(card), exponentOf(choice)), 23));
      if (flags & HAS_RARE_RULES)
        newTop = v128.xor(newTop, v128.andnot(all(REVERSED), isNone(v128.and(card, all(rules.reversers)))));
    }
    newTop = pick(passes, v128.and(top, all(0x7f | REVERSED)), newTop);
    let gap = all(0);
    if (flags & MEASURES) {
      gap = i32x4.add(v128.load(at, GAP), i32x4.add(i32x4.shr_u(wanted, 7), v128.not(passes)));
      tags = measured(tags, hand, playable, gap, turn & 1);
    }

    let isWon = isNone(newHand);
    if (flags & HAS_RARE_RULES && rules.returners !== 0)
      isWon = isNone(v128.or(rival, v128.and(card, all(rules.returners))));
    const isGivenUp = v128.or(i32x4.eq(drawRow, lastRow), isOutOfLuck);
    const endings = i32x4.bitmask(v128.and(v128.or(isWon, isGivenUp), isUsed));
    const others = i32x4.bitmask(isUsed) ^ endings;
    keep(ENDED, ended, v128.or(tags, i32x4.shl(isGivenUp, 31)), v128.load(16 * endings, PACKERS));
    ended += 4 * popcnt(endings);
    const packer = v128.load(16 * others, PACKERS);
    keep(HAND, kept, rival, packer);
    keep(RIVAL, kept, newHand, packer);
    keep(ALLOWED, kept, pick(passes, followers, firstWords), packer);
    keep(FOLLOWERS, kept, followers, packer);
    keep(TOP, kept, newTop, packer);
    keep(DRAW_ROW, kept, drawRow, packer);
    keep(DRAWN, kept, v128.xor(drawnBefore, drawn), packer);
    keep(TAG, kept, tags, packer);
    if (flags & KEEPS_LUCK) keep(LUCK_ROW, kept, v128.or(i32x4.shl(luck, 16), i32x4.shr_u(luck, 16)), packer);
    if (flags & MEASURES) keep(GAP, kept, i32x4.neg(gap), packer);
    kept += 4 * popcnt(others);
  }
  count = kept >> 2;
  turn++;
  for (let at = 0; at < ended; at += 4) {
    const tag = load<i32>(at, ENDED);
    const game = (tag >>> NUMBER_SHIFT) & (MAX_LANES - 1);
    store<i32>(8 * game, turn & ~(tag >> 31), ENDINGS);
    store<i32>(8 * game, tag, ENDINGS + 4);
    if (flags & KEEPS_KEYS) store<i32>(tag & LOW_TAG, 0, DECISIONS);
  }
}

function playAnyTurn(kind: i32, flags: i32): void {
  playTurn(kind, flags);
}

// Copies for the passes that searches spend their time in. The compiler drops what their constants rule out.
function playGreedyTurn(): void {
  playTurn(GREEDY, 0);
}

function playRivalsTurn(): void {
  playTurn(GREEDY, KEEPS_KEYS);
}

function playSearchersTurn(): void {
  playTurn(GREEDY, KEEPS_KEYS | NOTES_DECISIONS);
}

/** One turn in every game, by that baseline or `GIVEN`. */
export function advanceLanes(kind: i32, flags: i32): void {
  if ((rules.notLast | rules.returners | rules.reversers) !== 0) playAnyTurn(kind, flags | HAS_RARE_RULES);
  else if (kind === GREEDY && flags === 0) playGreedyTurn();
  else if (kind === GREEDY && flags === KEEPS_KEYS) playRivalsTurn();
  else if (kind === GREEDY && flags === (KEEPS_KEYS | NOTES_DECISIONS)) playSearchersTurn();
  else playAnyTurn(kind, flags);
}
