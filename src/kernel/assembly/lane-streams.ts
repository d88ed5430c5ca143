// The engine's sfc32 in lanes. A stream is one word of each of four neighbouring columns.
import { COLUMN_BYTES, KEY, ROW_BYTES, SEEDS } from '../layout';
import { Stream, streamHigh } from './stream';
import { all, counting, pick } from './vectors';

const A = 0;
const B = COLUMN_BYTES;
const C = 2 * COLUMN_BYTES;
const COUNTER = 3 * COLUMN_BYTES;

function setStreams(at: i32, a: v128, b: v128, c: v128, counter: v128): void {
  v128.store(at, a, A);
  v128.store(at, b, B);
  v128.store(at, c, C);
  v128.store(at, counter, COUNTER);
}

/** Lets one game go on with the stream whose words are `stride` bytes apart. */
export function copyStream(from: i32, stride: i32, to: Stream): void {
  to.a = load<i32>(from);
  to.b = load<i32>(from + stride);
  to.c = load<i32>(from + 2 * stride);
  to.counter = load<i32>(from + 3 * stride);
}

function scramble(values: v128): v128 {
  const first = i32x4.mul(v128.xor(values, i32x4.shr_u(values, 16)), all(0x7feb352d));
  const second = i32x4.mul(v128.xor(first, i32x4.shr_u(first, 15)), all(0x846ca68b));
  return v128.xor(second, i32x4.shr_u(second, 16));
}

/** The talons' streams of the four worlds from that index on. */
export function startWorlds(at: i32, index: i32): void {
  const early = v128.load(8 * index, SEEDS);
  const late = v128.load(8 * index, SEEDS + 16);
  const a = i32x4.shuffle(early, late, 0, 2, 4, 6);
  const b = i32x4.shuffle(early, late, 1, 3, 5, 7);
  setStreams(at, a, b, scramble(v128.xor(a, b)), all(1));
}

function startFour(at: i32, lows: v128, high: i32): void {
  const first = scramble(v128.xor(lows, v128.load32_splat(KEY)));
  const second = scramble(v128.xor(i32x4.add(first, all(high)), v128.load32_splat(KEY + 4)));
  const b = v128.xor(scramble(v128.xor(second, v128.load32_splat(KEY + 8))), first);
  const c = scramble(v128.xor(i32x4.add(second, first), v128.load32_splat(KEY + 12)));
  setStreams(at, second, b, c, all(1));
}

/** One stream of each of `count` deals, which are `step` apart and have the same high word. */
export function startDeals(at: i32, first: u64, step: i32, count: i32, lane: i32): void {
  const high = streamHigh(first, lane, 0);
  for (let index = 0; index < count; index += 4)
    startFour(at + 4 * index, counting(i32(first) + index * step, step), high);
}

function nextA(b: v128): v128 {
  return v128.xor(b, i32x4.shr_u(b, 9));
}

function nextB(c: v128): v128 {
  return i32x4.add(c, i32x4.shl(c, 3));
}

function nextC(c: v128, word: v128): v128 {
  return i32x4.add(v128.or(i32x4.shl(c, 21), i32x4.shr_u(c, 11)), word);
}

/** The next word of four streams, of which those outside the mask `idle` move on. */
export function takeWords(at: i32, idle: v128): v128 {
  const a = v128.load(at, A);
  const b = v128.load(at, B);
  const c = v128.load(at, C);
  const counter = v128.load(at, COUNTER);
  const word = i32x4.add(i32x4.add(a, counter), b);
  const next = i32x4.sub(counter, v128.not(idle));
  setStreams(at, pick(idle, a, nextA(b)), pick(idle, b, nextB(c)), pick(idle, c, nextC(c, word)), next);
  return word;
}

/** Writes the next words of four streams into `count` rows, from the address `row` down. */
export function writeWords(at: i32, row: i32, count: i32): void {
  let a = v128.load(at, A);
  let b = v128.load(at, B);
  let c = v128.load(at, C);
  let counter = v128.load(at, COUNTER);
  let to = row;
  do {
    const word = i32x4.add(i32x4.add(a, counter), b);
    counter = i32x4.add(counter, all(1));
    a = nextA(b);
    b = nextB(c);
    c = nextC(c, word);
    v128.store(to, word);
    to += ROW_BYTES;
  } while (to < row + count * ROW_BYTES);
  setStreams(at, a, b, c, counter);
}
