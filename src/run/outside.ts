// Batches in which a program outside plays, and is asked about all their games at once.
import { DEAL, KEEP } from '../kernel/slot-layout.js';
import type { EnvironmentReply, EnvironmentRequest, Orders } from '../learn/environment/environment.js';
import type { Batch, Entrant } from '../sim/batch.js';
import { faultError } from '../sim/fault-message.js';
import type { Executor } from './executor.js';
import type { AskOutside } from './plan.js';
import type { Run } from './run.js';
import type { Reply } from './tasks.js';

const SLOTS = 2048;

/** No clock decides it, since the program's moves may depend on which games it is shown together. */
export const outsideDeals = (players: number): number => Math.floor(SLOTS / players);

/** Throws an opponent's fault. */
export function checkedStep(lineup: Entrant[], reply: Reply<'step'>): EnvironmentReply {
  if ('fault' in reply) throw faultError(lineup[reply.fault.player].label, reply.fault);
  return reply;
}

/** Plays the batch's games side by side, and gives it with their moves. */
export async function withScript(batch: Batch, run: Run, ask: AskOutside): Promise<Batch> {
  const { rules, lineup, seed, from, to } = batch;
  const setup: EnvironmentRequest = { rules, lineup, slots: SLOTS, hasLearner: false };
  const perform = async (orders: Orders): Promise<EnvironmentReply> =>
    checkedStep(lineup, await run.perform('step', { ...setup, ...orders }));
  const games = (to - from) * rules.players;
  const orders = new Uint8Array(SLOTS).fill(DEAL).fill(KEEP, games);
  const numbers = Float64Array.from(orders, (_, slot) => from * rules.players + slot);
  await perform({ starts: Array(games).fill({ seed }) });
  for (let going = Array.from({ length: games }, (_, slot) => slot); going.length > 0; ) {
    const { reports } = await perform({ step: { orders, numbers, dealsAgain: false } });
    const answers = await ask(rules, reports as Int32Array);
    for (const [at, slot] of going.entries()) orders[slot] = answers[at] ?? KEEP;
    going = going.filter((slot) => orders[slot] !== KEEP);
  }
  const { episodes = [] } = await perform({ shown: games });
  return { ...batch, script: Uint8Array.from(episodes.flatMap(({ moves }) => moves)) };
}

/** One batch at a time, since the slots are on the run's only thread. */
export const outsideExecutor = (run: Run, ask: AskOutside): Executor => ({
  threads: 1,
  window: 1,
  batchMilliseconds: 0,
  batchDeals: ({ rules }) => outsideDeals(rules.players),
  run: async (batch) => run.local.run(await withScript(batch, run, ask)),
  close: async () => {},
});
