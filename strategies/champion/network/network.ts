import { Compiled, memoryOf, NO_NETWORK } from '../../../src/kernel/compiled.js';
import { LISTS_AT, MAX_ACTIVE, MAX_MOVES, WEIGHTS, WEIGHTS_AT } from './shape.js';
import bytes from './wasm.js';

/** Addresses are in bytes. See assembly/index.ts. */
interface Arithmetic {
  forward(list: number, end: number): number;
  backward(list: number, end: number, error: number): void;
  gather(): void;
  adam(rate: number): void;
}

const compiled = new Compiled(bytes, NO_NETWORK);

/** Weights, and the arithmetic on them. */
export class Network {
  readonly weights: Float32Array;
  /** `MAX_ACTIVE` places for the features of each move. */
  readonly lists: Int32Array;
  protected readonly arithmetic: Arithmetic;
  private readonly buffer: ArrayBuffer;

  /** A block has room for one number per weight. The first holds the weights; training needs more. */
  constructor(blocks = 1) {
    const module = compiled.get();
    const memory = memoryOf(WEIGHTS_AT + 4 * WEIGHTS * blocks);
    this.arithmetic = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Arithmetic;
    this.buffer = memory.buffer;
    this.weights = new Float32Array(this.buffer, WEIGHTS_AT, WEIGHTS);
    this.lists = new Int32Array(this.buffer, LISTS_AT, MAX_MOVES * MAX_ACTIVE);
  }

  /** The log-odds of winning, for the features in `lists` from `start` up to `end`. */
  evaluate(start: number, end: number): number {
    return this.arithmetic.forward(LISTS_AT + 4 * start, LISTS_AT + 4 * end);
  }

  protected blocks(first: number, count = 1): Int32Array {
    return new Int32Array(this.buffer, WEIGHTS_AT + 4 * WEIGHTS * first, WEIGHTS * count);
  }
}
