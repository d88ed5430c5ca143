// Times the moves of users' strategies.
import type { Move } from '../engine/moves.js';
import type { View } from '../engine/view.js';
import type { MoveTime } from '../formats/parts.js';
import type { Player } from '../strategy/contract.js';
import { type Batch, isBuiltIn, type Outcome } from './batch.js';

/** About what it costs to time a move. That is as long as the simplest bots take for one. */
const READING_MILLISECONDS = 0.0001;
const FREE_MOVES = 50_000;
const OVERHEAD = 0.005;

/** A player's first move includes starting it, and is not timed. */
const started = new WeakSet<Player>();

const toNanoseconds = (milliseconds: number): number => Math.round(milliseconds * 1e6) / 1e6;

export const addMoveTimes = (a: MoveTime | undefined, b: MoveTime): MoveTime => ({
  moves: (a?.moves ?? 0) + b.moves,
  milliseconds: toNanoseconds((a?.milliseconds ?? 0) + b.milliseconds),
  slowest: toNanoseconds(Math.max(a?.slowest ?? 0, b.slowest)),
});

/** For one batch. */
export class MoveClock {
  /** By index into the lineup. A built-in's stays empty. */
  readonly times: MoveTime[];
  private readonly isTimed: boolean[];

  constructor({ lineup }: Batch) {
    this.times = lineup.map(() => ({ moves: 0, milliseconds: 0, slowest: 0 }));
    this.isTimed = lineup.map((entrant) => !isBuiltIn(entrant));
  }

  choose(player: Player, view: View, index: number): Move {
    if (!this.isTimed[index]) return player.choose(view);
    const before = performance.now();
    const move = player.choose(view);
    const taken = performance.now() - before;
    if (!started.has(player)) {
      started.add(player);
      return move;
    }
    const time = this.times[index];
    time.moves++;
    time.milliseconds += taken;
    if (taken > time.slowest) time.slowest = taken;
    return move;
  }
}

/** Times a lineup's first batches, and goes on for as long as that slows it by no more than `OVERHEAD`. */
export class Timekeeper {
  /** By lineup, the moves that may still be timed. */
  private readonly credits = new Map<string, number>();

  play(batch: Batch, play: (clock?: MoveClock) => Outcome): Outcome {
    if (batch.probe || batch.lineup.every(isBuiltIn)) return play();
    const key = batch.lineup.map(({ file, command }) => file ?? command).join('\n');
    const credit = this.credits.get(key) ?? FREE_MOVES;
    if (credit <= 0) return play();
    const clock = new MoveClock(batch);
    const outcome = play(clock);
    const spent = clock.times.reduce((sum, { moves }) => sum + moves, 0);
    this.credits.set(key, credit - spent + (OVERHEAD * outcome.milliseconds) / READING_MILLISECONDS);
    return { ...outcome, moveTimes: clock.times };
  }
}

/** As a result gives it. */
export const moveTimeOf = (
  label: string,
  { moves, milliseconds, slowest }: MoveTime,
): { label: string; moves: number; meanMicroseconds: number; slowestMicroseconds: number } => ({
  label,
  moves,
  meanMicroseconds: Number(((1000 * milliseconds) / moves).toPrecision(3)),
  slowestMicroseconds: Number((1000 * slowest).toPrecision(3)),
});
