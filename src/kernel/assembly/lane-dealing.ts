// Shuffles 16 worlds, or 16 deals, together.
import { DECK, DRAWS, PICKS, ROW_BYTES } from '../layout';
import { withoutFirst } from './cards';
import { TALON_STREAMS } from './columns';
import { startDeals, writeWords } from './lane-streams';
import { TALON_LANE } from './stream';
import { all, below } from './vectors';

export const SHUFFLED_TOGETHER = 16;

/** For each draw, a byte for each lane: the place that it picks among the cards that are left. */
function writePicks(size: i32, count: i32, row: i32): void {
  let draw = 0;
  do {
    const words = row + draw * ROW_BYTES;
    const left = all(size - draw);
    const early = i16x8.narrow_i32x4_s(below(v128.load(words), left), below(v128.load(words, 16), left));
    const late = i16x8.narrow_i32x4_s(below(v128.load(words, 32), left), below(v128.load(words, 48), left));
    v128.store(16 * draw, i8x16.narrow_i16x8_s(early, late), PICKS);
  } while (++draw < count);
}

function undoGap(at: i32, gap: v128, last: v128): void {
  const place = v128.load(at, PICKS);
  v128.store(at, i8x16.max_u(place, v128.and(last, i8x16.eq(place, gap))), PICKS);
}

/** A draw fills its gap with the last card. Undoing that, latest first, gives each pick's place before any draw. */
function undoGaps(size: i32, count: i32): void {
  for (let draw = count - 2; draw >= 0; draw--) {
    const gap = v128.load(16 * draw, PICKS);
    const last = i8x16.splat(i8(size - 1 - draw));
    for (let at = 16 * (draw + 1); at < 16 * count; at += 64) {
      undoGap(at, gap, last);
      undoGap(at + 16, gap, last);
      undoGap(at + 32, gap, last);
      undoGap(at + 48, gap, last);
    }
  }
}

function lowBytes(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

function highBytes(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** Interleaves the two low suits and the two high suits of eight lanes into their card sets. */
function storeSets(at: i32, low: v128, high: v128): void {
  v128.store(at, i16x8.shuffle(low, high, 0, 8, 1, 9, 2, 10, 3, 11));
  v128.store(at, i16x8.shuffle(low, high, 4, 12, 5, 13, 6, 14, 7, 15), 16);
}

/** Draws `count` of `cards` in each world from `first` on. Row n of `DRAWS` gets the first n of them. */
export function writeDraws(cards: i32, count: i32, first: i32): void {
  const row = DRAWS + 4 * first;
  for (let at = 0; at < 64; at += 16) v128.store(row + at, all(0));
  if (count === 0) return;
  let size = 0;
  for (let rest = cards; rest !== 0; rest = withoutFirst(rest)) store<u8>(size++, ctz(rest), DECK);
  for (let at = 0; at < 64; at += 16) writeWords(TALON_STREAMS + 4 * first + at, row + ROW_BYTES + at, count);
  writePicks(size, count, row + ROW_BYTES);
  undoGaps(size, count);
  const early = v128.load(DECK);
  const late = v128.load(DECK + 16);
  let hearts = all(0);
  let leaves = hearts;
  let acorns = hearts;
  let bells = hearts;
  let draw = 0;
  do {
    // A swizzle gives 0 for an index past 15, so only the right half of the deck, and the right suit, answers.
    const place = v128.load(16 * draw, PICKS);
    const card = v128.or(i8x16.swizzle(early, place), i8x16.swizzle(late, i8x16.sub(place, i8x16.splat(16))));
    const bits = i32x4(0x08040201, 0x80402010, 0, 0);
    hearts = v128.or(hearts, i8x16.swizzle(bits, card));
    leaves = v128.or(leaves, i8x16.swizzle(bits, i8x16.sub(card, i8x16.splat(8))));
    acorns = v128.or(acorns, i8x16.swizzle(bits, i8x16.sub(card, i8x16.splat(16))));
    bells = v128.or(bells, i8x16.swizzle(bits, i8x16.sub(card, i8x16.splat(24))));
    const at = row + ++draw * ROW_BYTES;
    storeSets(at, lowBytes(hearts, leaves), lowBytes(acorns, bells));
    storeSets(at + 32, highBytes(hearts, leaves), highBytes(acorns, bells));
  } while (draw < count);
}

/** Draws the first `cards` of that many deals, which are `step` apart and have the same high word. */
export function shuffleDeals(first: u64, step: i32, deals: i32, cards: i32): void {
  startDeals(TALON_STREAMS, first, step, deals, TALON_LANE);
  for (let index = 0; index < deals; index += SHUFFLED_TOGETHER) writeDraws(-1, cards, index);
}
