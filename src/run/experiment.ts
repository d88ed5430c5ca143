import { Interrupted, messageOf, OutOfTime, RunError } from '../engine/input/errors.js';
import type { Envelope } from '../formats/results.js';
import type { PlayerInput } from '../host/plugins/entrants.js';
import type { Entrant } from '../sim/batch.js';
import { StrategyError } from '../sim/fault-message.js';
import { findEntrants, withLocal } from './local.js';
import { type PlanOptions, withPlan } from './plan.js';
import { type Body, resultOf } from './result.js';
import { Run } from './run.js';

/** Gives the body of a result. If the run is stopped, it gives what it has, or throws if that is nothing. */
type Experiment<B> = (run: Run, entrants: Entrant[]) => Promise<B>;

function stoppedBy({ reason }: AbortSignal): Envelope['stopped'] {
  if (reason instanceof Interrupted) return undefined;
  return reason instanceof StrategyError ? reason.stopped : { reason: messageOf(reason).replace(/\.$/, '') };
}

function conclude<B extends Body>({ plan, signal, witness, timing }: Run, body: B): B & Envelope {
  const isOutOfTime = signal.reason instanceof OutOfTime;
  const isPartial = signal.aborted && !isOutOfTime;
  const result = resultOf(body, {
    ...plan.policy,
    seed: plan.seed,
    preset: plan.preset,
    isPartial,
    outOfTime: isOutOfTime || undefined,
    stopped: isPartial ? stoppedBy(signal) : undefined,
    warnings: witness.warnings,
    timing,
  });
  if (!isPartial) return result;
  if (signal.reason instanceof RunError) signal.reason.partial = result;
  throw signal.reason;
}

/** From options to a result. If the run is cut short, it throws an error that carries the result so far. */
export function runExperiment<B extends Body>(
  options: PlanOptions,
  inputs: readonly PlayerInput[],
  experiment: Experiment<B>,
): Promise<B & Envelope> {
  return withPlan(options, inputs, async (plan) => {
    const remote =
      plan.queue === undefined
        ? undefined
        : await (await import('./queue/client.js')).QueueClient.connect(plan.queue);
    return withLocal(plan, async (local) => {
      const entrants = await findEntrants(plan, local);
      const run = new Run(plan, entrants, local, remote ?? local);
      if (plan.outside) run.executor = (await import('./outside.js')).outsideExecutor(run, plan.outside);
      return conclude(run, await experiment(run, entrants).finally(() => run.end()));
    }).finally(() => remote?.close());
  });
}
