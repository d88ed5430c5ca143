import seedrandom from 'seedrandom';

/** The only randomness that a strategy may use, if its games are to be repeatable. */
export interface Rng {
  /** A whole number from 0 to n − 1. */
  below(n: number): number;
  /** A number from 0 up to, but not including, 1. */
  fraction(): number;
}

/** 128 bits made from the user's seed. All streams of a run derive from it. */
export type Key = Int32Array;

/** Seeding seedrandom costs as much as many games, so it is done once a run. */
export function keyOf(seed: string): Key {
  const source = seedrandom.tychei(`${seed}\n`);
  return Int32Array.from({ length: 4 }, () => source.int32());
}

/** A bijection on 32 bits in which every input bit affects every output bit (Wellons's lowbias32). */
export const scramble = (value: number): number => {
  const first = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  const second = Math.imul(first ^ (first >>> 15), 0x846ca68b);
  return second ^ (second >>> 16);
};

/** Doty-Humphrey's sfc32. The state is private, so that a strategy cannot work back to the deal. */
export class Stream implements Rng {
  #a = 0;
  #b = 0;
  #c = 0;
  #counter = 0;
  #open = false;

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
    return ((this.#next() >>> 0) * (n * 2 ** -32)) | 0;
  }

  fraction(): number {
    return (this.#next() >>> 0) * 2 ** -32;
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
