// Watches what a strategy does while it decides. Importing this replaces globals for good, so it is
// only for threads that are thrown away afterwards.
import { isMainThread } from 'node:worker_threads';
import type { Habits } from '../../sim/batch.js';
import { stackLineOf } from '../../sim/fault.js';
import type { Player, Strategy } from '../../strategy/contract.js';
import { isCopying } from './separated.js';

const now = performance.now.bind(performance);
const noHabits = (): Habits => ({ moves: 0, milliseconds: 0, slowestMilliseconds: 0 });
let habits = noHabits();
let isWatching = false;

function spyOn<Owner>(owner: Owner, name: keyof Owner, habit: 'random' | 'clock'): void {
  const note = (): void => {
    if (isWatching && !isCopying) habits[habit] ??= stackLineOf(new Error()) ?? '';
  };
  owner[name] = new Proxy(owner[name] as Owner[keyof Owner] & (() => unknown), {
    apply(target, self, args): unknown {
      note();
      return Reflect.apply(target, self, args);
    },
    construct(target, args, newTarget): object {
      if (args.length === 0) note();
      return Reflect.construct(target, args, newTarget);
    },
  });
}

if (!isMainThread) {
  spyOn(Math, 'random', 'random');
  spyOn(Date, 'now', 'clock');
  spyOn(globalThis, 'Date', 'clock');
  spyOn(performance, 'now', 'clock');
  spyOn(process.hrtime, 'bigint', 'clock');
  spyOn(process, 'hrtime', 'clock');
}

function watching<T>(work: () => T): T {
  isWatching = true;
  try {
    return work();
  } finally {
    isWatching = false;
  }
}

function watchPlayer(player: Player): Player {
  if (typeof player?.choose !== 'function') return player;
  return {
    newGame: () => watching(() => player.newGame?.()),
    close: () => player.close?.(),
    choose(view) {
      const started = now();
      const move = watching(() => player.choose(view));
      const milliseconds = now() - started;
      habits.moves++;
      habits.milliseconds += milliseconds;
      habits.slowestMilliseconds = Math.max(habits.slowestMilliseconds, milliseconds);
      return move;
    },
  };
}

// One wrapper for each strategy, because a table keeps its players by strategy.
const wrappers = new WeakMap<Strategy, Strategy>();

export function watched(strategy: Strategy): Strategy {
  const wrapper = wrappers.get(strategy) ?? {
    name: strategy.name,
    create: (context) => watchPlayer(watching(() => strategy.create(context))),
  };
  wrappers.set(strategy, wrapper);
  return wrapper;
}

export function takeHabits(): Habits {
  const taken = habits;
  habits = noHabits();
  return taken;
}
