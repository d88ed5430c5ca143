// Finds out whether a user's strategy can start at all, for the runs that go on without one that cannot.
import { InputError, messageOf } from '../engine/input/errors.js';
import type { Rules } from '../engine/rules.js';
import { findEntrant, type PlayerInput } from '../host/plugins/entrants.js';
import { type Entrant, isBuiltIn } from '../sim/batch.js';
import { faultError, StrategyError } from '../sim/fault-message.js';
import type { LocalExecutor } from './executor.js';
import { findPlugin, interruptibly } from './local.js';
import type { RunPlan } from './plan.js';

/** The strategy's own failure, and no mistake in naming it. */
export class Unable extends Error {
  constructor(override readonly cause: Error) {
    super(messageOf(cause).split('\n')[0].replace(/\.$/, ''));
  }
}

/** Throws `Unable` for a plugin that does not load. */
export const loaded = (plan: RunPlan, local: LocalExecutor, input: PlayerInput): Promise<Entrant> =>
  findEntrant(input, (file, kept) =>
    findPlugin(plan, local, file, kept).catch((error) => {
      throw error instanceof StrategyError || error instanceof InputError ? new Unable(error) : error;
    }),
  );

/** The entrant, once a player of it has been made and is ready for a game. Throws `Unable` if there is none. */
export async function started(
  plan: RunPlan,
  local: LocalExecutor,
  input: PlayerInput,
  rules: Rules,
): Promise<Entrant> {
  const entrant = await loaded(plan, local, input);
  if (isBuiltIn(entrant)) return entrant;
  const task = local.perform({ name: 'start', input: { lineup: [entrant], rules }, policy: plan.policy });
  const reply = await interruptibly(task, plan.signal);
  if ('fault' in reply && reply.fault) throw new Unable(faultError(entrant.label, reply.fault));
  return entrant;
}
