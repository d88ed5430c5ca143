import { readNumber } from '../../engine/input/settings.js';
import type { Rules } from '../../engine/rules.js';
import {
  Environment,
  type EnvironmentReply,
  type EnvironmentRequest,
  type Orders,
} from '../../learn/environment/environment.js';
import { InProcess } from '../../run/in-process.js';
import { findEntrants, withLocal } from '../../run/local.js';
import { type PlanOptions, withPlan } from '../../run/plan.js';
import { Run } from '../../run/run.js';
import type { Reply } from '../../run/tasks.js';
import { type Entrant, isBuiltIn } from '../../sim/batch.js';
import { faultError } from '../../sim/fault-message.js';
import { fillSeats, rulesFor } from '../setup.js';

const MAX_SLOTS = 65_536;

export interface EnvironmentOptions extends PlanOptions {
  against: string[];
  /** The games that are played side by side. */
  slots: number;
}

export interface OpenEnvironment {
  rules: Rules;
  opponents: Entrant[];
  slots: number;
  /** All so far. */
  warnings(): string[];
  /** An opponent's fault is thrown. */
  ask(orders: Orders): Promise<EnvironmentReply>;
}

type Perform = (orders: Orders) => Reply<'step'> | Promise<Reply<'step'>>;

/** Built-ins need no watchdog, and a step is much quicker if it crosses to no other thread. */
async function seatedHere(run: Run, request: EnvironmentRequest): Promise<Perform> {
  const { lineup, rules } = request;
  const { policy } = run.plan;
  const here = new InProcess();
  try {
    const strategies = await Promise.all(lineup.map((entrant) => here.loader.load(entrant, policy)));
    const environment = new Environment(request, strategies);
    checked(lineup, environment.perform({}));
    run.witness.note(lineup, rules, await here.loader.observe(lineup, rules, policy));
    return (orders) => environment.perform(orders);
  } finally {
    await here.close();
  }
}

async function seatedOnThread(run: Run, request: EnvironmentRequest): Promise<Perform> {
  const perform: Perform = (orders) => run.perform('step', { ...request, ...orders });
  checked(request.lineup, await perform({}));
  return perform;
}

function checked(lineup: Entrant[], reply: Reply<'step'>): EnvironmentReply {
  if ('fault' in reply) throw faultError(lineup[reply.fault.player].label, reply.fault);
  return reply;
}

/** Lends `work` games whose opponents are seated. */
export function withEnvironment(
  options: EnvironmentOptions,
  work: (environment: OpenEnvironment) => Promise<void>,
): Promise<void> {
  const slots = readNumber('num_envs', { min: 1, max: MAX_SLOTS, integer: true }, options.slots);
  const rules = rulesFor(1 + options.against.length, options);
  return withPlan({ ...options, threads: 1 }, options.against, (plan) =>
    withLocal(plan, async (local) => {
      const entrants = await findEntrants(plan, local);
      const lineup = fillSeats(entrants, rules.players - 1);
      const run = new Run(plan, entrants, local, local);
      const seated = entrants.every(isBuiltIn) ? seatedHere : seatedOnThread;
      const perform = await seated(run, { lineup, rules, slots });
      await work({
        rules,
        opponents: lineup,
        slots,
        warnings: () => run.witness.warnings,
        ask: async (orders) => checked(lineup, await perform(orders)),
      });
    }),
  );
}
