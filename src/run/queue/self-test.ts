// What a worker finds out about its machine before it serves.
import { isDeepStrictEqual } from 'node:util';
import { messageOf, RunError } from '../../engine/input/errors.js';
import { resolveRules } from '../../engine/rules.js';
import { NO_SIMD } from '../../kernel/compiled.js';
import { hasKernel } from '../../kernel/kernel.js';
import type { Entrant } from '../../sim/batch.js';
import { faultError } from '../../sim/fault-message.js';
import { findEntrants } from '../local.js';
import { planRun } from '../plan.js';
import { ThreadPool } from '../threads/pool.js';

const LINEUP = ['greedy', 'mcts:iterations=10'];
const DEALS = 4;

export interface Findings {
  /** Whether batches may use the kernel. */
  kernel: boolean;
  entrants: Entrant[];
  /** For the worker's owner. */
  lines: string[];
}

/** Plays a few deals in both engines, and says why the kernel cannot be used, if that is so. */
async function kernelTrouble(pool: ThreadPool): Promise<string | undefined> {
  const plan = await planRun({ seed: 'self-test', moveTimeout: 0 }, LINEUP);
  const lineup = await findEntrants(plan, pool);
  const batch = { ...plan.policy, rules: resolveRules(), lineup, seed: plan.seed, from: 0, to: DEALS };
  const play = async (kernel: boolean): Promise<unknown> => {
    const { tally, fault } = await pool.run({ ...batch, kernel });
    if (fault) throw faultError(lineup[fault.player].label, fault);
    return tally;
  };
  const expected = await play(false).catch((error) => {
    throw new RunError(`this machine cannot play, so it will not serve: ${messageOf(error)}`);
  });
  if (!hasKernel()) return NO_SIMD;
  return play(true).then(
    (tally) => (isDeepStrictEqual(tally, expected) ? undefined : 'the kernel plays other games here'),
    (error) => messageOf(error).split('. ')[0],
  );
}

/** Tries the engines, and starts each strategy. It has a thread of its own, so that nothing of it is left in a job's. */
export async function testSelf(strategies: string[]): Promise<Findings> {
  const pool = new ThreadPool(1);
  try {
    const trouble = await kernelTrouble(pool);
    const plan = await planRun({ kernel: !trouble }, strategies);
    const { policy } = plan;
    const entrants = await findEntrants(plan, pool);
    const lines = trouble ? [`${trouble}. Games are played in TypeScript, more slowly.`] : [];
    for (const entrant of entrants) {
      const reply = await pool.perform<'create'>({ name: 'create', input: { lineup: [entrant] }, policy });
      if ('fault' in reply && reply.fault)
        lines.push(faultError(entrant.label, reply.fault).message.split('\n')[0]);
    }
    if (lines.length === 0) lines.push('the kernel plays the right games, and every strategy starts.');
    return { kernel: !trouble, entrants, lines: lines.map((line) => `Self-test: ${line}`) };
  } finally {
    await pool.close();
  }
}
