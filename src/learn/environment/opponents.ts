// The opponents of many games at once. A player is made for one game at a time, so there are two ways to share them.
import { type Move, moveIn } from '../../engine/moves.js';
import { type Rng, Stream } from '../../engine/rng.js';
import type { Rules } from '../../engine/rules.js';
import { type Entrant, isBuiltIn } from '../../sim/batch.js';
import { lineupOf } from '../../sim/seating.js';
import { Table } from '../../sim/table.js';
import type { Trace } from '../../sim/trace.js';
import type { Player, Strategy } from '../../strategy/contract.js';
import { askPlayer, playerOf } from '../../strategy/player.js';
import type { SlotSetup, Turn } from './slots.js';
import { type Start, startGame } from './start.js';

/** Past these, slots share tables, which changes only the speed. */
const MAX_PROGRAM_TABLES = 4;
const MAX_RESIDENT_BYTES = 700 * 2 ** 20;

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

  choose({ game, view, stream }: Turn): Move {
    this.stream = stream;
    return askPlayer(this.player, game, view);
  }
}

/** Users' players may remember, so they sit at a table of their own, which follows one game. */
interface Follower {
  table: Table;
  start?: Start;
  number: number;
  lineup: number[];
  /** The turns that its players need not be asked again. */
  asked: number;
}

const isFollowed = (entrant: Entrant): boolean => !isBuiltIn(entrant) && !entrant.isOutside;

export class Opponents {
  /** The opponent that was last made or asked, which a fault belongs to. */
  latest = 0;
  trace: Trace | undefined;
  private readonly shared: (SharedPlayer | undefined)[] = [];
  private readonly followers: Follower[] = [];
  private readonly bySlot: Follower[] = [];

  constructor(
    private readonly setup: SlotSetup,
    private readonly strategies: Strategy[],
  ) {}

  /** Makes the first players. Throws what they throw. */
  seat(): void {
    const { rules, lineup } = this.setup;
    for (const [index, entrant] of lineup.entries()) {
      if (!isBuiltIn(entrant)) continue;
      this.latest = index;
      this.shared[index] = new SharedPlayer(this.strategies[index], rules, entrant);
    }
    if (lineup.some(isFollowed)) this.bySlot[0] = this.followerFor(0);
  }

  /** A legal move. Throws what the player throws. */
  choose(turn: Turn, start: Start): Move {
    const shared = this.shared[turn.player];
    if (shared === undefined) return this.follow(turn, start);
    this.startAsking(turn.player);
    return shared.choose(turn);
  }

  close(): void {
    for (const { table } of this.followers) table.close();
  }

  private startAsking(index: number): void {
    this.latest = index;
    this.trace?.startAsking(index);
  }

  private followerFor(slot: number): Follower {
    const { followers } = this;
    const { rules, lineup } = this.setup;
    const isFull =
      (followers.length >= MAX_PROGRAM_TABLES && lineup.some(({ command }) => command)) ||
      (followers.length > 0 && process.memoryUsage.rss() >= MAX_RESIDENT_BYTES);
    if (isFull) return followers[slot % followers.length];
    const table = new Table(rules);
    const follower = { table, number: 0, lineup: [], asked: 0 };
    followers.push(follower);
    for (const [index, entrant] of lineup.entries()) {
      if (!isFollowed(entrant)) continue;
      // The question counts as progress, so that the watchdog times each table by itself.
      this.startAsking(index);
      this.trace?.startLoading(index);
      table.seat(index, (seat) => table.player(this.strategies[index], entrant.options, seat));
    }
    return follower;
  }

  /** Players who come from another game are asked at their earlier turns too, for their memory and their luck. */
  private follow({ slot, number, player, game: played }: Turn, start: Start): Move {
    this.bySlot[slot] ??= this.followerFor(slot);
    const follower = this.bySlot[slot];
    const { table } = follower;
    const { game } = table;
    if (follower.start !== start || follower.number !== number) {
      startGame(table, start, number);
      Object.assign(follower, { start, number, lineup: lineupOf(game.rules.players, number), asked: 0 });
    }
    while (game.turns < played.turns) {
      const index = follower.lineup[game.seat];
      if (game.turns >= follower.asked && isFollowed(this.setup.lineup[index])) this.ask(table, index);
      game.playUnchecked(moveIn(played.history[game.turns]));
    }
    follower.asked = game.turns + 1;
    return this.ask(table, player);
  }

  private ask(table: Table, index: number): Move {
    const { game } = table;
    this.startAsking(index);
    return askPlayer(table.seatedAt(index, game.seat), game, game.view);
  }
}
