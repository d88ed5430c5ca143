import type { GameState } from '../../engine/game-state.js';

const BLOCK_BITS = 4;
const BLOCK_TURNS = 1 << BLOCK_BITS;

/** The turns of each slot's game. A block has 16 turns of every slot, so short games stay close together. */
export class Histories {
  private readonly blocks: Uint16Array[] = [];

  constructor(private readonly slots: number) {}

  /** Those before `from` are here already. */
  save(slot: number, { history, turns }: GameState, from: number): void {
    const { blocks } = this;
    while (blocks.length * BLOCK_TURNS < turns) blocks.push(new Uint16Array(this.slots * BLOCK_TURNS));
    for (let turn = from; turn < turns; turn++)
      blocks[turn >> BLOCK_BITS][slot * BLOCK_TURNS + (turn & (BLOCK_TURNS - 1))] = history[turn];
  }

  load(slot: number, { history, turns }: GameState): void {
    const { blocks } = this;
    for (let turn = 0; turn < turns; turn++)
      history[turn] = blocks[turn >> BLOCK_BITS][slot * BLOCK_TURNS + (turn & (BLOCK_TURNS - 1))];
  }
}
