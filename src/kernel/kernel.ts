import { DECK_SIZE } from '../engine/cards.js';
import type { GameState } from '../engine/game-state.js';
import { RunError } from '../engine/input/errors.js';
import type { Values } from '../engine/input/settings.js';
import type { Move } from '../engine/moves.js';
import type { Rng } from '../engine/rng.js';
import { type RuleTable, ruleTableOf } from '../engine/rule-table.js';
import type { Rules } from '../engine/rules.js';
import type { View } from '../engine/view.js';
import { Compiled, memoryOf } from './compiled.js';
import { ruleFields } from './fields.js';
import { gamesIn } from './game.js';
import * as layout from './layout.js';
import bytes from './wasm.js';

/** See assembly/index.ts. */
interface Exports {
  prepareLanes(): void;
  setEntrant(
    index: number,
    kind: number,
    passes: boolean,
    budget: number,
    trust: number,
    exploration: number,
  ): void;
  chooseMove(): Move;
  countWins(moves: number, worlds: number, baseline: number): void;
  playDeals(
    from: number,
    to: number,
    orders: number,
    measures: boolean,
    areAlike: boolean,
    series: number,
    maxGames: number,
    limit: number,
  ): void;
  prepareSlots(
    slots: number,
    orders: number,
    outsiders: number,
    hasLearner: boolean,
    records: number,
    histories: number,
  ): void;
  seedSlot(slot: number): void;
  setUpSlot(slot: number, number: number): void;
  openSlot(slot: number): number;
  stepSlots(orders: number, numbers: number, reports: number, dealsAgain: boolean): number;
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
export const budgetOf = (builtIn: string | undefined, options: Values): number =>
  builtIn === 'mc' ? Number(options.playouts) : builtIn === 'mcts' ? Number(options.iterations) : 0;

/** The calls of assembly/host.ts that are made where players are asked. */
export interface Asking {
  startGame(dealLow: number, dealHigh: number, rotation: number, round: number): void;
  askPlayer(entrant: number): Move;
  askInSlot(slot: number, number: number, entrant: number, stream: number): Move;
}

/** A search deals the hidden cards afresh, so how they lie in its first world makes no difference. */
const ANY_LUCK: Rng = { below: () => 0, fraction: () => 0 };
const compiled = new Compiled(bytes, 'countWins cannot do without it.');

/** Where there is none, the TypeScript plays the same games. */
export const hasKernel = (): boolean => compiled.canRun;

function unasked(): never {
  throw new Error('this kernel has no player to ask');
}

function reserveMemory(size: number): WebAssembly.Memory {
  try {
    return memoryOf(size);
  } catch {
    throw new RunError(
      'there is no room for the kernel, perhaps because of `ulimit -v`. Use --no-kernel, which plays the same games.',
    );
  }
}

const images = new WeakMap<RuleTable, Int32Array>();

/** The table as it lies in memory. A sweep comes back to each many times. */
function imageOf(table: RuleTable): Int32Array {
  const known = images.get(table);
  if (known) return known;
  const { answers, followers, debts, passes, joiners, responses } = table;
  const image = new Int32Array((layout.POINTS - layout.PLAYS) / 4);
  for (const [column, values] of [answers, followers, debts, passes].entries())
    for (let move = 0; move < values.length; move++)
      image[(move * layout.PLAY_BYTES) / 4 + column] = values[move];
  image.set(joiners.subarray(0, DECK_SIZE), (layout.JOINERS - layout.PLAYS) / 4);
  image.set(responses, (layout.RESPONSES - layout.PLAYS) / 4);
  images.set(table, image);
  return image;
}

/** Each use sets the rules, entrants and game that it needs, so none depends on an earlier one. */
export class Kernel {
  private readonly module = compiled.get();
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  readonly doubles: Float64Array;
  readonly call: Exports;
  private readonly makeGame: (rules: Rules) => GameState;
  private readonly games = new WeakMap<Rules, GameState>();
  private rules: Rules | undefined;
  private rng: Rng | undefined;

  /** Memory beyond `MEMORY_BYTES` is the caller's to lay out. */
  constructor(asking: Partial<Asking> = {}, size = layout.MEMORY_BYTES) {
    const memory = reserveMemory(size);
    this.bytes = new Uint8Array(memory.buffer);
    this.words = new Int32Array(memory.buffer);
    this.doubles = new Float64Array(memory.buffer);
    this.makeGame = gamesIn(memory.buffer);
    const drawSeeds = (worlds: number): void => this.drawSeeds(worlds);
    const host = { startGame: unasked, askPlayer: unasked, askInSlot: unasked, ...asking, drawSeeds };
    this.call = new WebAssembly.Instance(this.module, { env: { memory }, host })
      .exports as unknown as Exports;
  }

  setRules(rules: Rules): void {
    if (rules === this.rules) return;
    this.rules = rules;
    const table = ruleTableOf(rules);
    this.words.set(imageOf(table), layout.PLAYS / 4);
    this.words.set(Object.values(ruleFields(rules, table)).map(Number), layout.RULES / 4);
    this.call.prepareLanes();
  }

  /** Without a built-in's name, the entrant is asked. */
  setEntrant(index: number, builtIn: string | undefined, options: Values): void {
    const { pass, trust = 0, exploration = 0 } = options;
    this.call.setEntrant(
      index,
      builtIn ? KINDS[builtIn] : layout.ASKED,
      pass === true,
      budgetOf(builtIn, options),
      Number(trust),
      Number(exploration),
    );
  }

  /** Its game under those rules, which become the ones in force. */
  gameUnder(rules: Rules): GameState {
    this.setRules(rules);
    const game = this.games.get(rules) ?? this.makeGame(rules);
    this.games.set(rules, game);
    return game;
  }

  /** Makes the game in play one that the view could belong to. `rng` will seed the worlds that are sampled from it. */
  setPosition(view: View, rng: Rng): GameState {
    const game = this.gameUnder(view.rules);
    view.sample(game, ANY_LUCK);
    this.rng = rng;
    return game;
  }

  /** As `Stream.startFrom` takes them. */
  private drawSeeds(worlds: number): void {
    const { words } = this;
    const rng = this.rng as Rng;
    for (let at = layout.SEEDS / 4; at < layout.SEEDS / 4 + 2 * worlds; at++)
      words[at] = rng.fraction() * 2 ** 32;
  }
}

let shared: Kernel | undefined;

/** The thread's kernel for work that asks no player for a move, so that one use ends before the next starts. */
export function sharedKernel(): Kernel {
  shared ??= new Kernel();
  return shared;
}
