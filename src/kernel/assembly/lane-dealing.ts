// Shuffles four worlds, or four deals, together.
import { DECKS, KEY, LANE_STREAM, ROW_BYTES, SEEDS } from '../layout';
import { withoutFirst } from './cards';
import { all, below, counting } from './vectors';

function scramble(values: v128): v128 {
  const first = i32x4.mul(v128.xor(values, i32x4.shr_u(values, 16)), all(0x7feb352d));
  const second = i32x4.mul(v128.xor(first, i32x4.shr_u(first, 15)), all(0x846ca68b));
  return v128.xor(second, i32x4.shr_u(second, 16));
}

function setStreams(a: v128, b: v128, c: v128, counter: v128): void {
  v128.store(LANE_STREAM, a);
  v128.store(LANE_STREAM + 16, b);
  v128.store(LANE_STREAM + 32, c);
  v128.store(LANE_STREAM + 48, counter);
}

/** The talons' streams of the worlds from that index on. */
export function startWorlds(index: i32): void {
  const early = v128.load(8 * index, SEEDS);
  const late = v128.load(8 * index, SEEDS + 16);
  const a = i32x4.shuffle(early, late, 0, 2, 4, 6);
  const b = i32x4.shuffle(early, late, 1, 3, 5, 7);
  setStreams(a, b, scramble(v128.xor(a, b)), all(1));
}

/** One stream of each of the deals from `low` on, which all have the same `high`. */
export function startDeals(low: i32, high: i32): void {
  const first = scramble(v128.xor(counting(low, 1), v128.load32_splat(KEY)));
  const second = scramble(v128.xor(i32x4.add(first, all(high)), v128.load32_splat(KEY + 4)));
  const b = v128.xor(scramble(v128.xor(second, v128.load32_splat(KEY + 8))), first);
  setStreams(second, b, scramble(v128.xor(i32x4.add(second, first), v128.load32_splat(KEY + 12))), all(1));
}

/** Writes the streams' next words into `count` rows, from the address `row` down. */
export function writeWords(row: i32, count: i32): void {
  let a = v128.load(LANE_STREAM);
  let b = v128.load(LANE_STREAM + 16);
  let c = v128.load(LANE_STREAM + 32);
  let counter = v128.load(LANE_STREAM + 48);
  for (let at = row; at < row + count * ROW_BYTES; at += ROW_BYTES) {
    const result = i32x4.add(i32x4.add(a, counter), b);
    counter = i32x4.add(counter, all(1));
    a = v128.xor(b, i32x4.shr_u(b, 9));
    b = i32x4.add(c, i32x4.shl(c, 3));
    c = i32x4.add(v128.or(i32x4.shl(c, 21), i32x4.shr_u(c, 11)), result);
    v128.store(at, result);
  }
  setStreams(a, b, c, counter);
}

/** Takes a card out of one lane's deck, and fills its gap with the last. */
function takeAt(at: i32, last: i32): i32 {
  const card = load<i32>(at, DECKS);
  store<i32>(at, load<i32>(last, DECKS), DECKS);
  return card;
}

/** Draws `count` of `cards` in each lane. Row n from the address `row` down gets the first n of them. */
export function writeDraws(cards: i32, count: i32, row: i32): void {
  let size = 0;
  for (let rest = cards; rest !== 0; rest = withoutFirst(rest))
    v128.store(16 * size++, all(rest & -rest), DECKS);
  writeWords(row + ROW_BYTES, count);
  let drawn = all(0);
  let sizes = all(size);
  v128.store(row, drawn);
  for (let at = row + ROW_BYTES; at <= row + count * ROW_BYTES; at += ROW_BYTES) {
    const places = i32x4.add(i32x4.shl(below(v128.load(at), sizes), 4), i32x4(0, 4, 8, 12));
    const last = 16 * --size;
    sizes = i32x4.sub(sizes, all(1));
    const taken = i32x4(
      takeAt(i32x4.extract_lane(places, 0), last),
      takeAt(i32x4.extract_lane(places, 1), last + 4),
      takeAt(i32x4.extract_lane(places, 2), last + 8),
      takeAt(i32x4.extract_lane(places, 3), last + 12),
    );
    drawn = v128.or(drawn, taken);
    v128.store(at, drawn);
  }
}
