import { type Move, moveIn } from '../engine/moves.js';
import type { Moment } from './fault.js';
import { gameNumber } from './seating.js';

// Cells: what the thread is doing, which game it is in, and then that game's moves.
const PHASE = 0;
const PLAYER = 1;
const DEAL_LOW = 2;
const DEAL_HIGH = 3;
const ROTATION = 4;
const ROUND = 5;
const HAND_SIZES = 6;
const TURNS = 7;
const QUESTIONS = 8;
const MOVES = 9;

// The phases.
const IDLE = 0;
const LOADING = 1;
const PLAYING = 2;
const ASKING = 3;

/**
 * Where a thread has got to, in memory that it shares with the watchdog. It outlives the thread, so it
 * still tells the position after a strategy has hung or run out of memory. Plain stores keep it cheap.
 */
export class Trace {
  private readonly cells: Int32Array;

  static allocate(maxTurns: number): SharedArrayBuffer {
    return new SharedArrayBuffer(4 * (MOVES + maxTurns));
  }

  constructor(memory: SharedArrayBuffer) {
    this.cells = new Int32Array(memory);
  }

  startLoading(player: number): void {
    this.cells[PLAYER] = player;
    this.cells[PHASE] = LOADING;
  }

  /** Counts as progress. */
  goOn(): void {
    this.cells[QUESTIONS]++;
  }

  /** A player is asked about a turn of a game that is not being played. */
  startAsking(player: number): void {
    this.cells[PLAYER] = player;
    this.cells[QUESTIONS]++;
    this.cells[PHASE] = ASKING;
  }

  startGame(
    dealLow: number,
    dealHigh: number,
    rotation: number,
    round: number,
    handSizes?: readonly number[],
  ): void {
    const cells = this.cells;
    let packed = 0;
    if (handSizes !== undefined)
      for (let seat = 0; seat < handSizes.length; seat++) packed |= handSizes[seat] << (4 * seat);
    cells[TURNS] = 0;
    cells[DEAL_LOW] = dealLow;
    cells[DEAL_HIGH] = dealHigh;
    cells[ROTATION] = rotation;
    cells[ROUND] = round;
    cells[HAND_SIZES] = packed;
    cells[PHASE] = PLAYING;
  }

  record(turn: number, move: Move): void {
    const cells = this.cells;
    cells[(MOVES + turn) | 0] = move;
    cells[TURNS] = turn + 1;
  }

  /** Records the turns of a game's history that are new. Most often those are the last two, which take no loop. */
  catchUp(history: Uint16Array, turns: number): void {
    const cells = this.cells;
    const first = Math.max(turns - 2, 0);
    for (let turn = cells[TURNS]; turn < first; turn++) cells[(MOVES + turn) | 0] = history[turn];
    cells[(MOVES + first) | 0] = history[first];
    cells[(MOVES + first + 1) | 0] = history[(first + 1) | 0];
    cells[TURNS] = turns;
  }

  stop(): void {
    this.cells[PHASE] = IDLE;
  }

  get isIdle(): boolean {
    return this.cells[PHASE] === IDLE;
  }

  get isLoading(): boolean {
    return this.cells[PHASE] === LOADING;
  }

  get isAsking(): boolean {
    return this.cells[PHASE] === ASKING;
  }

  /** The index into the lineup that was last loaded, seated or asked. */
  get player(): number {
    return this.cells[PLAYER];
  }

  /** Changes with every move. */
  get signature(): string {
    return this.cells.subarray(0, MOVES).join();
  }

  moment(players: number): Moment {
    const cells = this.cells;
    const sizes = cells[HAND_SIZES];
    return {
      game: gameNumber(cells[DEAL_LOW], cells[DEAL_HIGH], players, cells[ROTATION]),
      round: cells[ROUND],
      handSizes:
        sizes === 0 ? undefined : Array.from({ length: players }, (_, seat) => (sizes >> (4 * seat)) & 15),
      moves: Array.from(cells.subarray(MOVES, MOVES + cells[TURNS]), moveIn),
    };
  }
}
