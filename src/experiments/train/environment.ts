import { readNumber } from '../../engine/input/settings.js';
import { Environment, type EnvironmentReply, type Orders } from '../../learn/environment/environment.js';
import type { SlotSetup } from '../../learn/environment/slots.js';
import { InProcess } from '../../run/in-process.js';
import { findEntrants, withLocal } from '../../run/local.js';
import { checkedStep } from '../../run/outside.js';
import { type PlanOptions, withPlan } from '../../run/plan.js';
import { Run } from '../../run/run.js';
import type { Reply } from '../../run/tasks.js';
import { isBuiltIn } from '../../sim/batch.js';
import { fillSeats, rulesFor } from '../setup.js';

const MAX_SLOTS = 65_536;

export interface EnvironmentOptions extends PlanOptions {
  /** The first is outside. If it is alone it has every seat, and otherwise it is the learner. */
  players: string[];
  /** The games that are played side by side. */
  slots: number;
}

export interface OpenEnvironment extends SlotSetup {
  /** All so far. */
  warnings(): string[];
  /** An opponent's fault is thrown. */
  ask(orders: Orders): Promise<EnvironmentReply>;
}

type Perform = (orders: Orders) => Reply<'step'> | Promise<Reply<'step'>>;

/** Built-ins need no watchdog, and a step is much quicker if it crosses to no other thread. */
async function seatedHere(run: Run, setup: SlotSetup): Promise<Perform> {
  const { lineup, rules } = setup;
  const { policy } = run.plan;
  const here = new InProcess();
  try {
    const strategies = await Promise.all(lineup.map((entrant) => here.loader.load(entrant, policy)));
    const environment = new Environment(setup, strategies, policy.kernel);
    checkedStep(lineup, environment.perform({}));
    run.witness.note(lineup, rules, await here.loader.observe(lineup, rules, policy));
    return (orders) => environment.perform(orders);
  } finally {
    await here.close();
  }
}

async function seatedOnThread(run: Run, setup: SlotSetup): Promise<Perform> {
  const perform: Perform = (orders) => run.perform('step', { ...setup, ...orders });
  checkedStep(setup.lineup, await perform({}));
  return perform;
}

/** Lends `work` games whose opponents are seated. */
export function withEnvironment(
  options: EnvironmentOptions,
  work: (environment: OpenEnvironment) => Promise<void>,
): Promise<void> {
  const slots = readNumber('the number of games', { min: 1, max: MAX_SLOTS, integer: true }, options.slots);
  const rules = rulesFor(options.players.length, options);
  return withPlan(options, options.players, (plan) =>
    withLocal(plan, async (local) => {
      const entrants = await findEntrants(plan, local);
      const lineup = fillSeats(entrants, rules.players);
      const setup = { rules, lineup, slots, hasLearner: entrants.length > 1 };
      const run = new Run(plan, entrants, local, local);
      const isOurs = entrants.every((entrant) => entrant.isOutside || isBuiltIn(entrant));
      const perform = await (isOurs ? seatedHere : seatedOnThread)(run, setup);
      await work({
        ...setup,
        warnings: () => run.witness.warnings,
        ask: async (orders) => checkedStep(lineup, await perform(orders)),
      });
    }),
  );
}
