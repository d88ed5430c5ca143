// The opponents of many games at once. A player is made for one game at a time, so there are two ways to share them.
import { type Move, moveIn } from '../../engine/moves.js';
import { highWord, lowWord, type Rng, Stream } from '../../engine/rng.js';
import type { Rules } from '../../engine/rules.js';
import { type Entrant, isBuiltIn } from '../../sim/batch.js';
import { Table } from '../../sim/table.js';
import type { Trace } from '../../sim/trace.js';
import type { Player, Strategy } from '../../strategy/contract.js';
import { askPlayer, playerOf } from '../../strategy/player.js';
import type { Slots } from './slots.js';

/** Past these, slots share tables, which changes only the speed. */
const MAX_PROGRAM_TABLES = 4;
const MAX_RESIDENT_BYTES = 700 * 2 ** 20;
const NONE = -1;

/** A built-in's move follows from the view and its seat's stream alone, so one player serves every slot. */
class SharedPlayer implements Rng {
  private readonly player: Player;
  private stream = new Stream();

  constructor(strategy: Strategy, rules: Rules, { options }: Entrant) {
    this.player = playerOf(strategy, { rules, rng: this, options });
  }

  below(n: number): number {
    return this.stream.below(n);
  }

  fraction(): number {
    return this.stream.fraction();
  }

  choose({ game, streams }: Slots): Move {
    this.stream = streams[game.seat];
    return askPlayer(this.player, game, game.view);
  }
}

/** Users' players may remember, so they sit at a table of their own, which follows the game of one slot. */
interface Follower {
  table: Table;
  slot: number;
  /** The turns that its players need not be asked again. */
  asked: number;
}

export class Opponents {
  /** The opponent that was last made or asked, which a fault belongs to. */
  latest = 0;
  trace: Trace | undefined;
  private readonly shared: (SharedPlayer | undefined)[] = [];
  private readonly followers: Follower[] = [];

  constructor(
    private readonly rules: Rules,
    private readonly entrants: Entrant[],
    private readonly strategies: Strategy[],
  ) {}

  /** Makes the players for that many slots. Throws what they throw. */
  seat(slots: number): void {
    const { rules, entrants, strategies, followers } = this;
    for (const [index, entrant] of entrants.entries()) {
      if (!isBuiltIn(entrant)) continue;
      this.latest = index;
      this.shared[index] = new SharedPlayer(strategies[index], rules, entrant);
    }
    if (entrants.every(isBuiltIn)) return;
    const most = entrants.some(({ command }) => command) ? Math.min(slots, MAX_PROGRAM_TABLES) : slots;
    do this.addFollower();
    while (followers.length < most && process.memoryUsage.rss() < MAX_RESIDENT_BYTES);
  }

  noteNewGame(slot: number): void {
    const { followers } = this;
    if (followers.length === 0) return;
    const follower = followers[slot % followers.length];
    if (follower.slot === slot) follower.slot = NONE;
  }

  /** The legal move of the opponent whose turn it is in the open slot. Throws what the player throws. */
  choose(slots: Slots): Move {
    const index = slots.lineup[slots.game.seat] - 1;
    const shared = this.shared[index];
    if (shared === undefined) return this.follow(slots);
    this.startAsking(index);
    return shared.choose(slots);
  }

  close(): void {
    for (const { table } of this.followers) table.close();
  }

  private startAsking(index: number): void {
    this.latest = index;
    this.trace?.startAsking(index);
  }

  private addFollower(): void {
    const table = new Table(this.rules);
    this.followers.push({ table, slot: NONE, asked: 0 });
    for (const [index, { options }] of this.entrants.entries()) {
      if (this.shared[index]) continue;
      // The question counts as progress, so that the watchdog times each table by itself.
      this.startAsking(index);
      this.trace?.startLoading(index);
      table.seat(index, (seat) => table.player(this.strategies[index], options, seat));
    }
  }

  /** Players who come from another game are asked at their earlier turns too, for their memory and their luck. */
  private follow({ slot, key, deal, lineup, game: played }: Slots): Move {
    const follower = this.followers[slot % this.followers.length];
    const { table } = follower;
    const { game } = table;
    if (follower.slot !== slot) {
      table.deal(key, lowWord(deal), highWord(deal), 0);
      follower.slot = slot;
      follower.asked = 0;
    }
    while (game.turns < played.turns) {
      const index = lineup[game.seat] - 1;
      if (game.turns >= follower.asked && index >= 0 && this.shared[index] === undefined)
        this.ask(table, index);
      game.playUnchecked(moveIn(played.history[game.turns]));
    }
    follower.asked = game.turns + 1;
    return this.ask(table, lineup[game.seat] - 1);
  }

  private ask(table: Table, index: number): Move {
    const { game } = table;
    this.startAsking(index);
    return askPlayer(table.seatedAt(index, game.seat), game, game.view);
  }
}
