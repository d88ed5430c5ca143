import tychei from 'seedrandom/lib/tychei.js';

/** The only randomness that a strategy may use, if its games are to be repeatable. */
export interface Rng {
  /** A whole number from 0 to n − 1. */
  below(n: number): number;
  /** A number from 0 up to, but not including, 1. */
  fraction(): number;
}

/** 128 bits made from the user's seed. All streams of a run derive from it. */
export type Key = Int32Array;

let latest: { seed: string; key: Key } | undefined;

/** Seeding seedrandom costs as much as many games, so it is done once a run. */
export function keyOf(seed: string): Key {
  if (latest?.seed !== seed) {
    const source = tychei(`${seed}\n`);
    latest = { seed, key: Int32Array.from({ length: 4 }, () => source.int32()) };
  }
  return latest.key;
}

/** A bijection on 32 bits in which every input bit affects every output bit (Wellons's lowbias32). */
export const scramble = (value: number): number => {
  const first = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  const second = Math.imul(first ^ (first >>> 15), 0x846ca68b);
  return second ^ (second >>> 16);
};

/** Maps 32 random bits to 0 … n − 1. */
const scale = (bits: number, n: number): number => ((bits >>> 0) * (n * 2 ** -32)) | 0;

/** These are no methods, so that a strategy cannot call them. */
export let saveStream: (stream: Stream, words: Int32Array, at: number) => void;
export let loadStream: (stream: Stream, words: Int32Array, at: number) => void;

/** Doty-Humphrey's sfc32. The state is private, so that a strategy cannot work back to the deal. */
export class Stream implements Rng {
  #a = 0;
  #b = 0;
  #c = 0;
  #counter = 0;
  #open = false;

  static {
    saveStream = (stream, words, at): void => {
      words[at] = stream.#a;
      words[at + 1] = stream.#b;
      words[at + 2] = stream.#c;
      words[at + 3] = stream.#counter;
    };
    loadStream = (stream, words, at): void => {
      stream.#a = words[at];
      stream.#b = words[at + 1];
      stream.#c = words[at + 2];
      stream.#counter = words[at + 3];
      stream.#open = true;
    };
  }

  static from(seed: string): Stream {
    const stream = new Stream();
    stream.start(keyOf(seed), 0, 0);
    return stream;
  }

  /** Starts stream number `low` + 2³² × `high` of a key. No two numbers share a starting state. */
  start(key: Key, low: number, high: number): void {
    const first = scramble(low ^ key[0]);
    const second = scramble((first + high) ^ key[1]);
    this.#a = second;
    this.#b = scramble(second ^ key[2]) ^ first;
    this.#c = scramble((second + first) ^ key[3]);
    this.#counter = 1;
    this.#open = true;
  }

  /** Starts a stream of its own from another generator's output. */
  startFrom(rng: Rng): void {
    this.#a = (rng.fraction() * 2 ** 32) | 0;
    this.#b = (rng.fraction() * 2 ** 32) | 0;
    this.#c = scramble(this.#a ^ this.#b);
    this.#counter = 1;
    this.#open = true;
  }

  /** Refuses draws until the next start. */
  close(): void {
    this.#open = false;
  }

  copyFrom(other: Stream): void {
    this.#a = other.#a;
    this.#b = other.#b;
    this.#c = other.#c;
    this.#counter = other.#counter;
    this.#open = other.#open;
  }

  below(n: number): number {
    return scale(this.#next(), n);
  }

  fraction(): number {
    return (this.#next() >>> 0) * 2 ** -32;
  }

  /**
   * Takes `count` of the first `size` cards out, each at `below(cards left)`, and fills its gap with the last.
   * It repeats the steps of `#next`, so that the state stays in registers for a whole hand.
   */
  pick(cards: Uint8Array, size: number, count: number): number {
    let a = this.#a | 0;
    let b = this.#b | 0;
    let c = this.#c | 0;
    let counter = this.#counter | 0;
    let picked = 0;
    for (let left = size; left > size - count; left--) {
      const result = (a + b + counter) | 0;
      counter = (counter + 1) | 0;
      a = b ^ (b >>> 9);
      b = (c + (c << 3)) | 0;
      c = (((c << 21) | (c >>> 11)) + result) | 0;
      const at = scale(result, left);
      picked |= 1 << cards[at];
      cards[at] = cards[left - 1];
    }
    this.#a = a;
    this.#b = b;
    this.#c = c;
    this.#counter = counter;
    return picked;
  }

  #next(): number {
    if (this.#open !== true)
      throw new Error('rng was used outside a game: draw from it in choose, not in create');
    const b = this.#b;
    const c = this.#c;
    const result = (((this.#a + b) | 0) + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = b ^ (b >>> 9);
    this.#b = (c + (c << 3)) | 0;
    this.#c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result;
  }
}

/** The lane of a deal's cards. Lanes 0 to 5 belong to the seats. */
export const TALON_LANE = 7;

/** The high word of a stream number: bits 0–7 continue the deal number, 8–10 are the lane, the rest the round of a series. */
export const streamHigh = (dealHigh: number, lane: number, round: number): number =>
  dealHigh | (lane << 8) | (round << 11);

export const lowWord = (deal: number): number => deal | 0;
export const highWord = (deal: number): number => (deal * 2 ** -32) | 0;

/** A generator of its own, for stepping through games by hand. */
export const createRng = (seed: string): Rng => Stream.from(String(seed));
