// The engine's sfc32, from rng.ts.
import { KEY, STREAMS } from '../layout';

export const TALON_LANE = 7;

export function scramble(value: i32): i32 {
  const first = (value ^ (value >>> 16)) * 0x7feb352d;
  const second = (first ^ (first >>> 15)) * 0x846ca68b;
  return second ^ (second >>> 16);
}

export function streamHigh(deal: u64, lane: i32, round: i32): i32 {
  return i32(deal >> 32) | (lane << 8) | (round << 11);
}

@unmanaged
export class Stream {
  a: i32;
  b: i32;
  c: i32;
  counter: i32;

  start(deal: u64, lane: i32, round: i32): void {
    const first = scramble(i32(deal) ^ load<i32>(KEY));
    const second = scramble((first + streamHigh(deal, lane, round)) ^ load<i32>(KEY + 4));
    this.a = second;
    this.b = scramble(second ^ load<i32>(KEY + 8)) ^ first;
    this.c = scramble((second + first) ^ load<i32>(KEY + 12));
    this.counter = 1;
  }

  /** From two words of another stream. */
  startFrom(seeds: i32): void {
    this.a = load<i32>(seeds);
    this.b = load<i32>(seeds, 4);
    this.c = scramble(this.a ^ this.b);
    this.counter = 1;
  }

  next(): i32 {
    const b = this.b;
    const c = this.c;
    const result = this.a + b + this.counter++;
    this.a = b ^ (b >>> 9);
    this.b = c * 9;
    this.c = rotl(c, 21) + result;
    return result;
  }

  below(n: i32): i32 {
    return i32((u64(u32(this.next())) * u64(n)) >> 32);
  }
}

export function streamOf(seat: i32): Stream {
  return changetype<Stream>(STREAMS + 16 * seat);
}
