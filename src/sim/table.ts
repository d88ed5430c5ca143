import { LRUCache } from 'lru-cache';
import { Game } from '../engine/game.js';
import type { Values } from '../engine/input/settings.js';
import { highWord, type Key, keyOf, lowWord, Stream, scramble, streamHigh } from '../engine/rng.js';
import type { Rules } from '../engine/rules.js';
import type { ScriptedTalon } from '../engine/scripted-talon.js';
import { View } from '../engine/view.js';
import type { Player, Strategy } from '../strategy/contract.js';
import { playerOf } from '../strategy/player.js';
import type { Entrant } from './batch.js';
import { dealFrom } from './deal.js';
import { type Fault, type Moment, setUpFault } from './fault.js';
import type { Trace } from './trace.js';
import { type TurnLoop, turnLoopFor } from './turn-loop.js';

/** Enough for a large tournament. Tuning tries more, and the least recently used then make room. */
const MAX_KEPT_PLAYERS = 400;

/** A thread keeps this many, with their players and so with the processes of external bots. */
export const MAX_TABLES = 8;

/** One game object and the players made for its rules, all reused from batch to batch. */
export class Table {
  readonly game: Game;
  readonly playTurns: TurnLoop;
  private readonly streams: Stream[];
  private readonly seated: Player[] = [];
  /** By index into the lineup. Each has its own, so that what one does to it harms no other. */
  private readonly views: View[] = [];
  /** Two strategies may have one name, so the cache knows each by its place here. */
  private readonly strategies: Strategy[] = [];
  private readonly players = new LRUCache<string, Player>({
    max: MAX_KEPT_PLAYERS,
    dispose: (player) => player.close?.(),
  });

  constructor(
    rules: Rules,
    private readonly talon?: ScriptedTalon,
  ) {
    this.game = new Game(rules, { talon });
    this.streams = Array.from({ length: rules.players }, () => new Stream());
    this.playTurns = turnLoopFor(this.game, this.seated, this.views);
  }

  startStream(seat: number, key: Key, low: number, high: number, round: number): void {
    this.streams[seat].start(key, low, streamHigh(high, seat, round));
  }

  deal(key: Key, low: number, high: number, round: number, handSizes?: readonly number[]): void {
    dealFrom(this.game, this.streams, key, low, high, round, handSizes);
  }

  /** Sets up a turn of the run with that seed. */
  setUp(seed: string, { game, round, handSizes, cards = [], moves }: Moment): Game {
    const deal = Math.floor(game / this.streams.length);
    this.talon?.follow(cards);
    this.deal(keyOf(seed), lowWord(deal), highWord(deal), round, handSizes);
    for (const move of moves) this.game.playUnchecked(move);
    return this.game;
  }

  /** Gives the seat to move a stream for this turn alone, so that a rating does not depend on which others were asked for. */
  startTurnStream(seed: string, { game, round }: Moment): void {
    const { seat, turns } = this.game;
    this.startStream(seat, keyOf(seed), lowWord(game) ^ scramble(turns + 1), highWord(game), round);
  }

  /** The player that this table keeps for a strategy with those options in that seat. */
  player(strategy: Strategy, options: Values, seat: number): Player {
    const key = this.keyFor(strategy, options, seat);
    let player = this.players.get(key);
    if (player === undefined) {
      const rng = this.streams[seat];
      rng.close();
      player = playerOf(strategy, { rules: this.game.rules, rng, options });
      this.players.set(key, player);
    }
    return player;
  }

  /** Tells `playTurns` who plays, in each seat, for an index of the lineup. */
  seat(index: number, playerIn: (seat: number) => Player): void {
    this.views[index] = new View(this.game);
    const players = this.streams.map((_, seat) => playerIn(seat));
    // All eight places are filled, because an array with holes is slower.
    for (let seat = 0; seat < 8; seat++) this.seated[8 * index + seat] = players[seat % players.length];
  }

  /** Seats a whole lineup. Gives the fault of the first strategy that fails to make a player. */
  seatAll(
    strategies: Strategy[],
    lineup: { options: Values }[],
    trace: Trace | undefined,
  ): Fault | undefined {
    for (const [index, strategy] of strategies.entries()) {
      trace?.startLoading(index);
      try {
        this.seat(index, (seat) => this.player(strategy, lineup[index].options, seat));
      } catch (thrown) {
        return setUpFault(thrown, index);
      }
    }
    return undefined;
  }

  /** Gives the fault of a strategy that cannot make a player, or of an external bot that does not answer its greeting. */
  tryOut(strategy: Strategy, { options, command }: Entrant, trace: Trace | undefined): Fault | undefined {
    trace?.startLoading(0);
    try {
      const player = this.player(strategy, options, 0);
      if (!command) return undefined;
      // The bot's own thread keeps its time.
      trace?.stop();
      this.startStream(0, keyOf('start'), 0, 0, 0);
      player.newGame?.();
      return undefined;
    } catch (thrown) {
      this.dismiss(strategy, options, 0);
      return setUpFault(thrown, 0);
    }
  }

  seatedAt(index: number, seat: number): Player {
    return this.seated[8 * index + seat];
  }

  /** Forgets a player, whose state a fault may have left in any condition. */
  dismiss(strategy: Strategy, options: Values, seat: number): void {
    this.players.delete(this.keyFor(strategy, options, seat));
  }

  close(): void {
    this.players.clear();
  }

  private keyFor(strategy: Strategy, options: Values, seat: number): string {
    if (!this.strategies.includes(strategy)) this.strategies.push(strategy);
    return JSON.stringify([this.strategies.indexOf(strategy), options, seat]);
  }
}

/** By their rules, as JSON. The cache's own type would make the library's types need Node's. */
export interface KeptTables {
  memo(rules: string): Table;
  clear(): void;
}

export const keptTables = (make: (rules: Rules) => Table): KeptTables =>
  new LRUCache<string, Table>({
    max: MAX_TABLES,
    memoMethod: (rules) => make(JSON.parse(rules)),
    dispose: (table) => table.close(),
  });
