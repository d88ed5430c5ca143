import { InputError } from '../../engine/input/errors.js';
import type { Values } from '../../engine/input/settings.js';
import type { Context, Player, Strategy } from '../../strategy/contract.js';
import { type Disturbance, disturbanceOf, SHARED_STATE } from './disturbance.js';

/** Copies are made unasked up to this many, and until they have taken this long with their `create`. */
const FREE_COPIES = 16;
const FREE_MILLISECONDS = 100;
const TRIAL = { moves: 20_000, milliseconds: 100 };
/** The caller of an object sees its trial, so that is short. */
const SHORT_TRIAL = { ...TRIAL, moves: 500 };

/** Whether a module is being loaded, in the middle of a `create`. */
export let isCopying = false;

function copyOf(source: { copy(): Strategy }): Strategy {
  isCopying = true;
  try {
    return source.copy();
  } finally {
    isCopying = false;
  }
}

/** A user's strategy, and how to get it again with variables of its own, or else why that cannot be done. */
export type Source = { strategy: Strategy } & (
  | { copy(): Strategy; milliseconds(): number }
  | { obstacle: string }
);

/**
 * Keeps a strategy's players from sharing state, by giving each a copy of its module. Where copies get dear, a strategy
 * whose players prove not to disturb each other does without. Where there can be none, one whose players do is refused.
 */
export class Separated implements Strategy {
  readonly name: string;
  readonly description: Strategy['description'];
  readonly options: Strategy['options'];
  private copies = 0;
  private creating = 0;
  private found: Disturbance | undefined;
  private shared: Strategy | undefined;
  private first: Context<Values> | undefined;
  private isCrowded = false;

  /** `onStep` tells a watchdog that the work goes on. With `mayHang`, a hang must cost only a game, which a trial is not. */
  constructor(
    readonly source: Source,
    private readonly onStep: () => void,
    private readonly mayHang = false,
  ) {
    this.name = source.strategy.name;
    this.description = source.strategy.description;
    this.options = source.strategy.options;
  }

  create(context: Context<Values>): Player {
    const { source } = this;
    if ('obstacle' in source) {
      this.first ??= context;
      const [then, now] = [this.first, context].map(({ rules, options }) => JSON.stringify([rules, options]));
      if (this.isCrowded || then !== now) this.refuseIfDisturbed(context);
      return source.strategy.create(context);
    }
    if (this.shared) return this.shared.create(context);
    this.onStep();
    const copy = this.copies++ === 0 ? source.strategy : copyOf(source);
    if (
      !this.found &&
      ((this.copies > FREE_COPIES && !this.mayHang) ||
        source.milliseconds() + this.creating > FREE_MILLISECONDS)
    ) {
      this.found = disturbanceOf(copy, { ...context, ...TRIAL }, this.onStep);
      if (this.found === 'none') this.shared = copy;
      return this.create(context);
    }
    const started = process.uptime();
    const player = copy.create(context);
    this.creating += 1000 * (process.uptime() - started);
    return player;
  }

  /** From now on, several of its players may be in the middle of a game at once. */
  crowd(): void {
    this.isCrowded = true;
    if (this.first) this.refuseIfDisturbed(this.first);
  }

  private refuseIfDisturbed(context: Context<Values>): void {
    const { source } = this;
    if (!('obstacle' in source)) return;
    this.found ??= disturbanceOf(source.strategy, { ...context, ...SHORT_TRIAL }, this.onStep);
    if (this.found === 'create' || (this.found === 'play' && this.isCrowded))
      throw new InputError(
        `it ${SHARED_STATE[this.found]} Its players cannot have a copy each, because ${source.obstacle}.`,
      );
  }
}
