import type { Values } from '../../engine/input/settings.js';
import type { Rules } from '../../engine/rules.js';
import type { Moment } from '../../sim/fault.js';
import type { Context, Player, Strategy } from '../../strategy/contract.js';

const LATE =
  'has an async newGame that goes on after the first move, because nothing waits for it. That may change its play';
const MAX_CAVEAT_LENGTH = 300;

export interface Watcher {
  /** Runs the strategy's code as its own. */
  run<T>(work: () => T): T;
  /** The turn in play, if that is known. */
  locate(): Moment | undefined;
  onCloseError(thrown: unknown): void;
}

/** A strategy, with what its players have said of themselves and what became of their promises. */
export class Watched implements Strategy {
  readonly name: string;
  readonly description: Strategy['description'];
  readonly options: Strategy['options'];
  /** The first `newGame` to reject since this was cleared. */
  rejection: { thrown: unknown; moment: Moment | undefined } | undefined;
  private isLate = false;
  private readonly caveats = new Map<string, string>();

  constructor(
    readonly strategy: Strategy,
    private readonly watcher: Watcher,
  ) {
    this.name = strategy.name;
    this.description = strategy.description;
    this.options = strategy.options;
  }

  create(context: Context<Values>): Player {
    const player = this.watcher.run(() => this.strategy.create(context));
    if (typeof player?.choose !== 'function') return player;
    if (typeof player.caveat === 'string')
      this.caveats.set(
        JSON.stringify([context.rules, context.options]),
        player.caveat.slice(0, MAX_CAVEAT_LENGTH),
      );
    if (!player.newGame && !player.close) return player;
    return {
      newGame: () => {
        const started: unknown = player.newGame?.();
        if (started instanceof Promise) this.follow(started);
      },
      choose: (view) => player.choose(view),
      analyse: player.analyse?.bind(player),
      close: () => void this.watcher.run(async () => player.close?.()).catch(this.watcher.onCloseError),
    };
  }

  /** Each is the rest of a sentence about the strategy. `isOfRules` if it holds only under those rules. */
  caveatsFor(rules: Rules | undefined, options: Values): { text: string; isOfRules: boolean }[] {
    const said = this.caveats.get(JSON.stringify([rules, options]));
    return [
      ...(said ? [{ text: said, isOfRules: true }] : []),
      ...(this.isLate ? [{ text: LATE, isOfRules: false }] : []),
    ];
  }

  private follow(started: Promise<unknown>): void {
    const moment = this.watcher.locate();
    let isSettled = false;
    started.then(
      () => {
        isSettled = true;
      },
      (thrown) => {
        isSettled = true;
        this.rejection ??= { thrown, moment };
      },
    );
    // A promise that had settled by now calls back before this does.
    void Promise.resolve().then(() => {
      this.isLate ||= !isSettled;
    });
  }
}
