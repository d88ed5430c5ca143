import type { Game } from '../../engine/game.js';
import type { GameState } from '../../engine/game-state.js';
import type { Move } from '../../engine/moves.js';
import { type Key, loadStream, Stream, saveStream } from '../../engine/rng.js';
import { View } from '../../engine/view.js';
import { Kernel } from '../../kernel/kernel.js';
import { GAME, KEY, MEMORY_BYTES } from '../../kernel/layout.js';
import { BLOCK_TURNS, SLOT_BYTES } from '../../kernel/slot-layout.js';
import { isBaseline, seatLineup } from '../../sim/kernel-batch.js';
import { type Ask, reportWords, type SlotSetup, type Slots, type Turn } from './slots.js';

/** Addresses must stay below 2 GB. Memory is taken only as far as the games get. */
const MAX_HISTORY_BYTES = 1.5e9;
const CACHE_LINE = 64;

const historyBytes = ({ slots, rules }: SlotSetup): number => 2 * slots * (rules.maxTurns + BLOCK_TURNS);

export const fitsKernel = (setup: SlotSetup): boolean => historyBytes(setup) <= MAX_HISTORY_BYTES;

/** The slots in the kernel, which plays the baselines, and asks for the moves of the other opponents. */
export class KernelSlots implements Slots {
  private readonly kernel: Kernel;
  private readonly turn: Turn;
  // Addresses, beyond the kernel's own memory.
  private readonly orders: number;
  private readonly numbers: number;
  private readonly reports: number;

  constructor(
    setup: SlotSetup,
    private readonly ask: Ask,
  ) {
    const { rules, lineup, slots, hasLearner } = setup;
    let end = MEMORY_BYTES;
    const reserve = (bytes: number): number => {
      const start = CACHE_LINE * Math.ceil(end / CACHE_LINE);
      end = start + bytes;
      return start;
    };
    this.orders = reserve(slots);
    this.numbers = reserve(8 * slots);
    this.reports = reserve(4 * slots * reportWords(rules));
    const records = reserve(slots * SLOT_BYTES);
    const histories = reserve(historyBytes(setup));
    this.kernel = new Kernel({ askInSlot: this.askInSlot.bind(this) }, end);
    const game = this.kernel.gameUnder(rules);
    this.turn = { slot: 0, number: 0, player: 0, game, view: new View(game), stream: new Stream() };
    const outsiders = lineup.reduce((set, { isOutside }, at) => (isOutside ? set | (1 << at) : set), 0);
    const orders = seatLineup(this.kernel, lineup, isBaseline);
    this.kernel.call.prepareSlots(slots, orders, outsiders, hasLearner, records, histories);
  }

  setKey(slot: number, key: Key): void {
    this.kernel.words.set(key, KEY / 4);
    this.kernel.call.seedSlot(slot);
  }

  setUp(slot: number, number: number, position: Game): void {
    this.turn.game.copyFrom(position);
    saveStream(position.talon.rng, this.kernel.words, GAME / 4);
    this.kernel.call.setUpSlot(slot, number);
  }

  step(orders: Uint8Array, numbers: Float64Array, dealsAgain: boolean): Int32Array {
    const { bytes, doubles, words, call } = this.kernel;
    bytes.set(orders, this.orders);
    doubles.set(numbers, this.numbers / 8);
    const end = call.stepSlots(this.orders, this.numbers, this.reports, dealsAgain);
    return words.subarray(this.reports / 4, end / 4);
  }

  open(slot: number): { number: number; game: GameState } {
    return { number: this.kernel.call.openSlot(slot), game: this.turn.game };
  }

  private askInSlot(slot: number, number: number, player: number, stream: number): Move {
    const { turn } = this;
    turn.slot = slot;
    turn.number = number;
    turn.player = player;
    // To a built-in, this is another game than the one before.
    turn.game.serial = (turn.game.serial + 1) | 0;
    loadStream(turn.stream, this.kernel.words, stream / 4);
    const move = this.ask(turn);
    saveStream(turn.stream, this.kernel.words, stream / 4);
    return move;
  }
}
