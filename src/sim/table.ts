import { Game } from '../engine/game.js';
import { highWord, type Key, keyOf, lowWord, Stream, streamHigh, TALON_LANE } from '../engine/rng.js';
import type { Rules } from '../engine/rules.js';
import type { Values } from '../input/settings.js';
import type { Player, Strategy } from '../strategy/contract.js';
import { FaultError, type Moment } from './fault.js';
import { type TurnLoop, turnLoopFor } from './turn-loop.js';

/** Starts the streams and deals the cards. Streams belong to seats, so that a deal's rotations share their luck. */
type Deal = (key: Key, low: number, high: number, round: number, handSizes?: readonly number[]) => void;

/** A loaded strategy with its options. */
export interface Contender {
  strategy: Strategy;
  options: Values;
}

interface Seated {
  strategy: Strategy;
  options: string;
  seat: number;
  player: Player;
}

/** Enough for a large tournament. Tuning tries more, and the least recently used then make room. */
const MAX_KEPT_PLAYERS = 400;

/** One game object and the players made for its rules, all reused from batch to batch. */
export class Table {
  readonly game: Game;
  readonly deal: Deal;
  readonly playTurns: TurnLoop;
  private readonly streams: Stream[];
  private seated: Seated[] = [];
  private deals = 0;

  constructor(rules: Rules) {
    const game = new Game(rules);
    const streams = Array.from({ length: rules.players }, () => new Stream());
    this.game = game;
    this.streams = streams;
    this.playTurns = turnLoopFor(game);
    // A closure, for the same reason as the turn loop.
    this.deal = (key, low, high, round, handSizes) => {
      for (let seat = 0; seat < streams.length; seat++)
        streams[seat].start(key, low, streamHigh(high, seat, round));
      game.talon.rng.start(key, low, streamHigh(high, TALON_LANE, round));
      game.dealCards(handSizes);
      this.deals = (this.deals + 1) | 0;
    };
  }

  /** Sets up a turn of the run with that seed. */
  setUp(seed: string, { game, round, handSizes, moves }: Moment): Game {
    const deal = Math.floor(game / this.streams.length);
    this.deal(keyOf(seed), lowWord(deal), highWord(deal), round, handSizes);
    for (const move of moves) this.game.playUnchecked(move);
    return this.game;
  }

  player({ strategy, options }: Contender, seat: number): Player {
    const text = JSON.stringify(options);
    const at = this.seated.findIndex(
      (kept) => kept.strategy === strategy && kept.options === text && kept.seat === seat,
    );
    const [entry] =
      at >= 0
        ? this.seated.splice(at, 1)
        : [{ strategy, options: text, seat, player: this.create(strategy, options, seat) }];
    this.seated.push(entry);
    if (this.seated.length > MAX_KEPT_PLAYERS) this.seated.shift()?.player.close?.();
    return entry.player;
  }

  /** Forgets a player, whose state a fault may have left in any condition. */
  dismiss(player: Player): void {
    this.seated = this.seated.filter((kept) => kept.player !== player);
    player.close?.();
  }

  close(): void {
    for (const { player } of this.seated.splice(0)) player.close?.();
  }

  private create(strategy: Strategy, options: Values, seat: number): Player {
    const rng = this.streams[seat];
    rng.close();
    const player = strategy.create({ rules: this.game.rules, rng, options: Object.freeze({ ...options }) });
    if (typeof player?.choose !== 'function') {
      throw new FaultError('error', 'has a create that did not return an object with a choose function');
    }
    return player.newGame ? this.announceGames(player) : player;
  }

  /** Calls `newGame` as part of the first move, so that other players pay nothing for it. */
  private announceGames(player: Player): Player {
    let announced: number | undefined;
    const announce = (): Player => {
      if (announced !== this.deals) player.newGame?.();
      announced = this.deals;
      return player;
    };
    return {
      choose: (view) => announce().choose(view),
      analyse: player.analyse && ((view) => announce().analyse?.(view) ?? []),
      close: () => player.close?.(),
    };
  }
}
