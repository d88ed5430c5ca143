// The compiled kernel as TypeScript sees it. Each thread has one, which keeps nothing but the rules between calls.
import type { GameState } from '../engine/game-state.js';
import type { Move } from '../engine/moves.js';
import type { Rng } from '../engine/rng.js';
import { ruleTableOf } from '../engine/rule-table.js';
import type { Rules } from '../engine/rules.js';
import type { Values } from '../input/settings.js';
import * as layout from './layout.js';
import bytes from './wasm.js';

/** See assembly/index.ts. */
interface Exports {
  setRules(...numbers: (number | boolean)[]): void;
  setEntrant(
    index: number,
    kind: number,
    passes: boolean,
    budget: number,
    trust: number,
    exploration: number,
  ): void;
  setGame(...numbers: (number | boolean)[]): void;
  chooseMove(): Move;
  countWins(moves: number, worlds: number, baseline: number): void;
  playDeals(
    from: number,
    to: number,
    orders: number,
    measures: boolean,
    series: number,
    maxGames: number,
  ): void;
}

export const BASELINES = {
  greedy: layout.GREEDY,
  'ace-first': layout.ACE_FIRST,
  random: layout.RANDOM,
  krejca: layout.KREJCA,
};
export const SEARCHES = { mc: layout.MC, mcts: layout.MCTS };
const KINDS: Record<string, number> = { ...BASELINES, ...SEARCHES };

/** The playouts that a built-in spends on a decision. */
export const budgetOf = (options: Values): number => Number(options.iterations ?? options.playouts ?? 0);

const PAGE_BYTES = 65_536;

class Kernel {
  private readonly memory = new WebAssembly.Memory({ initial: Math.ceil(layout.MEMORY_BYTES / PAGE_BYTES) });
  readonly bytes = new Uint8Array(this.memory.buffer);
  readonly words = new Int32Array(this.memory.buffer);
  readonly doubles = new Float64Array(this.memory.buffer);
  readonly call: Exports;
  private rules: Rules | undefined;
  private rng: Rng | undefined;

  constructor() {
    const imports = {
      env: { memory: this.memory },
      host: { drawSeeds: (worlds: number) => this.drawSeeds(worlds) },
    };
    this.call = new WebAssembly.Instance(new WebAssembly.Module(bytes()), imports)
      .exports as unknown as Exports;
  }

  setRules(rules: Rules): void {
    if (rules === this.rules) return;
    this.rules = rules;
    const { answers, followers, debts, passes, cards, returners } = ruleTableOf(rules);
    for (const [column, values] of [answers, followers, debts, passes].entries()) {
      for (let move = 0; move < values.length; move++)
        this.words[(layout.PLAYS + move * layout.PLAY_BYTES) / 4 + column] = values[move];
    }
    const { players, handSize, maxTurns, voluntaryDraw, playAfterDraw, firstCard, recycle, finish } = rules;
    const switches = [
      voluntaryDraw,
      playAfterDraw,
      firstCard === 'active',
      recycle === 'flip',
      finish === 'places',
    ];
    this.call.setRules(players, handSize, maxTurns, ...switches, cards.reverse, cards.notLast, returners);
  }

  setEntrant(index: number, builtIn: string, options: Values): void {
    const { pass, trust = 0, exploration = 0 } = options;
    this.call.setEntrant(
      index,
      KINDS[builtIn],
      pass === true,
      budgetOf(options),
      Number(trust),
      Number(exploration),
    );
  }

  /** The game to search, whose worlds `rng` will seed. */
  setGame(game: GameState, rng: Rng): void {
    const { talon, seat, direction, owed, pass, drawn, playable, turns, lastPlay, pileSize, finishers } =
      game;
    this.setRules(game.rules);
    this.rng = rng;
    this.words.set(game.hands, layout.HANDS / 4);
    this.words.set(talon.packs, layout.PACKS / 4);
    this.bytes.set(game.places, layout.PLACES);
    this.bytes.set(game.pile, layout.PILE);
    this.bytes.set(talon.cards, layout.TALON);
    this.call.setGame(
      seat,
      direction,
      owed,
      pass,
      drawn,
      playable,
      turns,
      lastPlay,
      pileSize,
      talon.size,
      talon.flipped,
      talon.packCount,
      finishers,
    );
  }

  /** As `Stream.startFrom` takes them. */
  private drawSeeds(worlds: number): void {
    const { words } = this;
    const rng = this.rng as Rng;
    for (let at = layout.SEEDS / 4; at < layout.SEEDS / 4 + 2 * worlds; at++)
      words[at] = rng.fraction() * 2 ** 32;
  }
}

let instance: Kernel | undefined;

/** It is compiled when it is first needed. */
export function kernel(): Kernel {
  instance ??= new Kernel();
  return instance;
}
