import type { Move } from '../../engine/moves.js';
import { Compiled, memoryOf, NO_NETWORK } from '../../kernel/compiled.js';
import * as at from './layout.js';
import bytes from './wasm.js';

/** See assembly/index.ts. */
interface Exports {
  tabulateOdds(): void;
  rateMoves(): number;
  keepChoice(choice: number, index: number): void;
  teach(choice: number, playing: number, judging: number, ending: number): void;
  roundWeights(): void;
  gather(): void;
  adam(rate: number, decay: number): void;
}

const RATINGS = at.RATINGS / 4;
const RATING_WORDS = at.RATING_BYTES / 4;
const MOVE = RATINGS + at.RATED_MOVE / 4;
const ODDS = RATINGS + at.RATED_ODDS / 4;
const CHANCES = RATINGS + at.RATED_CHANCES / 4;

const compiled = new Compiled(bytes, NO_NETWORK);

/** The grandmaster's weights, and its ratings of the moves of the latest observation. */
export class Network {
  readonly weights: Float32Array;
  /** The same, rounded for play. */
  readonly rounded: Uint8Array;
  protected readonly call: Exports;
  private readonly words: Int32Array;
  private readonly floats: Float32Array;

  constructor(size = at.PLAYING_BYTES) {
    const module = compiled.get();
    const memory = memoryOf(size);
    this.call = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Exports;
    this.words = new Int32Array(memory.buffer);
    this.floats = new Float32Array(memory.buffer);
    this.weights = new Float32Array(memory.buffer, at.EXACT, at.WEIGHTS);
    this.rounded = new Uint8Array(memory.buffer, at.PLAYED, at.PLAYED_BYTES);
    this.call.tabulateOdds();
  }

  setWeights(weights: Float32Array): void {
    this.weights.set(weights);
    this.call.roundWeights();
  }

  /** Rates the moves, and gives their number. Of overs that differ only in their printed suit, the first stands for all. */
  rate(observation: Int32Array): number {
    this.words.set(observation, at.OBSERVATION / 4);
    return this.call.rateMoves();
  }

  moveAt(index: number): Move {
    return this.words[MOVE + index * RATING_WORDS];
  }

  logOddsAt(index: number, head: number): number {
    return this.floats[ODDS + index * RATING_WORDS + head];
  }

  chanceAt(index: number, head: number): number {
    return this.floats[CHANCES + index * RATING_WORDS + head];
  }

  /** `count` numbers for each weight. */
  protected block(address: number, count = 1): Int32Array {
    return this.words.subarray(address / 4, address / 4 + count * at.WEIGHTS);
  }
}
