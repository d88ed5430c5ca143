// The task `step`: slots, with their opponents and the faults of those.
import type { Move } from '../../engine/moves.js';
import { keyOf } from '../../engine/rng.js';
import { hasKernel } from '../../kernel/kernel.js';
import { type Fault, faultOf, questionIn, setUpFault } from '../../sim/fault.js';
import { movesOf } from '../../sim/record.js';
import { Table } from '../../sim/table.js';
import type { Trace } from '../../sim/trace.js';
import type { Strategy } from '../../strategy/contract.js';
import { fitsKernel, KernelSlots } from './kernel-slots.js';
import { Opponents } from './opponents.js';
import { PlainSlots } from './plain-slots.js';
import type { SlotSetup, Slots, Turn } from './slots.js';
import { positionIn, type Start, startGame } from './start.js';

/** The lists are by slot. */
export interface Orders {
  starts?: (Start | null)[];
  /** As `Slots.step` takes them. */
  step?: { orders: Uint8Array; numbers: Float64Array; dealsAgain: boolean };
  /** Asks for the games so far, of this many slots. */
  shown?: number;
}

export interface EnvironmentRequest extends SlotSetup, Orders {}

/** A slot's game so far. */
export interface Episode {
  start: Start;
  number: number;
  moves: Move[];
}

export interface EnvironmentReply {
  /** After a step. */
  reports?: Int32Array;
  episodes?: Episode[];
}

export class Environment {
  private readonly slots: Slots;
  private readonly starts: Start[];
  private readonly opponents: Opponents;
  /** For setting games up. Nobody sits at it. */
  private readonly table: Table;
  /** The turn of the opponent who is being asked. */
  private asking: Turn | undefined;
  private isSeated = false;

  constructor(setup: SlotSetup, strategies: Strategy[], usesKernel: boolean) {
    const Kept = usesKernel && hasKernel() && fitsKernel(setup) ? KernelSlots : PlainSlots;
    this.slots = new Kept(setup, (turn) => this.ask(turn));
    this.starts = Array(setup.slots).fill({ seed: '' });
    this.opponents = new Opponents(setup, strategies);
    this.table = new Table(setup.rules);
  }

  /** The reports are valid until the next call. */
  perform({ starts, step, shown }: Orders, trace?: Trace): EnvironmentReply | { fault: Fault } {
    const { opponents } = this;
    opponents.trace = trace;
    try {
      if (!this.isSeated) opponents.seat();
      this.isSeated = true;
      if (starts) this.setStarts(starts);
      const reports = step && this.slots.step(step.orders, step.numbers, step.dealsAgain);
      return { reports, episodes: shown ? this.episodes(shown) : undefined };
    } catch (thrown) {
      if (!this.isSeated) return { fault: setUpFault(thrown, opponents.latest) };
      if (!this.asking) throw thrown;
      return { fault: this.faultIn(this.asking, thrown) };
    }
  }

  close(): void {
    this.opponents.close();
  }

  private ask(turn: Turn): Move {
    const start = this.starts[turn.slot];
    turn.game.historyStart = positionIn(start, turn.number)?.turns ?? 0;
    this.asking = turn;
    const move = this.opponents.choose(turn, start);
    this.asking = undefined;
    return move;
  }

  private faultIn(turn: Turn, thrown: unknown): Fault {
    const { start, number, moves } = this.episodeOf(turn.slot, turn);
    const game = startGame(this.table, start, number);
    for (const move of moves) game.playUnchecked(move);
    const where = `seed ${start.seed}, game ${number}, turn ${game.turns + 1}, seat ${game.seat}`;
    return { ...faultOf(thrown, this.opponents.latest), question: questionIn(game), where };
  }

  private episodeOf(slot: number, { number, game }: Pick<Turn, 'number' | 'game'>): Episode {
    const start = this.starts[slot];
    return { start, number, moves: movesOf(game).slice(positionIn(start, number)?.turns) };
  }

  private episodes(count: number): Episode[] {
    return Array.from({ length: count }, (_, slot) => this.episodeOf(slot, this.slots.open(slot)));
  }

  private setStarts(starts: (Start | null)[]): void {
    for (const [slot, start] of starts.entries()) {
      if (!start) continue;
      // A copy, since opponents know a new start by its identity.
      this.starts[slot] = { ...start };
      this.slots.setKey(slot, keyOf(start.seed));
      const number = start.position?.number;
      if (number !== undefined) this.slots.setUp(slot, number, startGame(this.table, start, number));
    }
  }
}
