import type { Envelope } from '../formats/results.js';
import { RunError } from '../input/errors.js';
import type { PlayerInput } from '../plugins/entrants.js';
import type { Entrant } from '../sim/batch.js';
import { findEntrants, withLocal } from './local.js';
import { planRun, type RunOptions } from './plan.js';
import { resultOf } from './result.js';
import { Run } from './run.js';

/** Gives the body of a result. If the run is stopped, it gives what it has, or throws if that is nothing. */
type Experiment<Body> = (run: Run, entrants: Entrant[]) => Promise<Body>;

async function conclude<Body extends { kind: string }>(
  run: Run,
  body: Promise<Body>,
): Promise<Body & Envelope> {
  const { plan, signal } = run;
  const whole = await body.finally(() => run.end());
  const result = resultOf(whole, {
    ...plan.policy,
    seed: plan.seed,
    isPartial: signal.aborted,
    timing: run.timing,
  });
  if (!signal.aborted) return result;
  if (signal.reason instanceof RunError) signal.reason.partial = result;
  throw signal.reason;
}

/** From options to a result. If the run is cut short, it throws an error that carries the result so far. */
export async function runExperiment<Body extends { kind: string }>(
  options: RunOptions & { log?: string },
  inputs: readonly PlayerInput[],
  experiment: Experiment<Body>,
): Promise<Body & Envelope> {
  const plan = await planRun(options, inputs);
  const remote =
    plan.queue === undefined
      ? undefined
      : await (await import('./queue/client.js')).QueueClient.connect(plan.queue);
  return withLocal(plan, async (local) => {
    const entrants = await findEntrants(plan, local);
    const run = new Run(plan, local, remote ?? local);
    return conclude(run, experiment(run, entrants));
  }).finally(() => remote?.close());
}
