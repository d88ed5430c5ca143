// The speed of a warm worker thread, without start-up.
import { type Rules, resolveRules } from '../src/engine/rules.js';
import { findEntrants, withLocal } from '../src/run/local.js';
import { planRun } from '../src/run/plan.js';
import { ThreadPool } from '../src/run/threads/pool.js';
import type { Batch, Job } from '../src/sim/batch.js';
import { DEFAULT_MOVE_TIMEOUT } from '../src/sim/flags.js';
import { turnsIn } from '../src/sim/tally.js';

const BATCH_MILLISECONDS = 100;
const ROUNDS = 10;

export interface Trial extends Partial<Pick<Batch, 'measure' | 'moveTimeout' | 'kernel'>> {
  players: string[];
  rules?: Partial<Rules>;
}

export interface Pace {
  turnsPerSecond: number;
  gamesPerSecond: number;
}

async function lineupOf(players: string[]): Promise<Job['lineup']> {
  const plan = await planRun({}, players);
  return withLocal(plan, (local) => findEntrants(plan, local));
}

/** Warms a thread up, and returns a function that times one batch on it, always of the same deals. */
async function prepare(
  pool: ThreadPool,
  { players, rules, ...settings }: Trial,
): Promise<() => Promise<Pace>> {
  const job = {
    rules: resolveRules({ ...rules, players: players.length }),
    lineup: await lineupOf(players),
    seed: '1',
    from: 0,
  };
  let deals = 1;
  const time = async (): Promise<Pace> => {
    const policy = { onFault: 'stop', moveTimeout: DEFAULT_MOVE_TIMEOUT, log: false, kernel: true } as const;
    const { tally, fault, milliseconds } = await pool.run({ ...job, ...policy, ...settings, to: deals });
    if (fault) throw new Error(`${players[fault.player]} ${fault.what}`);
    const seconds = milliseconds / 1000;
    return { turnsPerSecond: turnsIn(tally) / seconds, gamesPerSecond: (players.length * deals) / seconds };
  };
  for (let step = 0; step < 8; step++) {
    const fitting = ((await time()).gamesPerSecond * BATCH_MILLISECONDS) / 1000 / players.length;
    deals = Math.ceil(Math.min(fitting, 16 * deals));
  }
  return time;
}

/** Each trial's fastest batch. Every trial has a thread to itself, and they take turns. */
export async function paces(...trials: Trial[]): Promise<Pace[]> {
  // Every pool listens for the end of the process.
  process.setMaxListeners(10 + trials.length);
  const pools = trials.map(() => new ThreadPool(1));
  try {
    const timers: (() => Promise<Pace>)[] = [];
    for (const [at, trial] of trials.entries()) timers.push(await prepare(pools[at], trial));
    const best = trials.map(() => ({ turnsPerSecond: 0, gamesPerSecond: 0 }));
    for (let round = 0; round < ROUNDS; round++) {
      for (const [at, time] of timers.entries()) {
        const pace = await time();
        if (pace.turnsPerSecond > best[at].turnsPerSecond) best[at] = pace;
      }
    }
    return best;
  } finally {
    await Promise.all(pools.map((pool) => pool.close()));
  }
}

/** Each trial with the kernel, and then without it. */
export async function pacesBothWays(...trials: Trial[]): Promise<[kernel: Pace, plain: Pace][]> {
  const all = await paces(...trials.flatMap((trial) => [trial, { ...trial, kernel: false }]));
  return trials.map((_, at) => [all[2 * at], all[2 * at + 1]]);
}

/** For a `Figure`. */
export const turnsOf = ([kernel, plain]: [Pace, Pace]): {
  value: number;
  unit: string;
  withoutKernel: number;
} => ({
  value: kernel.turnsPerSecond,
  unit: 'turns/s',
  withoutKernel: plain.turnsPerSecond,
});
