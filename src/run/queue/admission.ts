import { hostname } from 'node:os';
import { resolveRules } from '../../engine/rules.js';
import { InputError } from '../../input/errors.js';
import type { Batch, Entrant } from '../../sim/batch.js';
import type { Allowance } from './allowance.js';
import { jobHeading, type Refusal, wireJob } from './wire.js';

const refusal = (reason: string, player?: number): Refusal => ({
  refusal: reason.slice(0, 4000),
  player,
  worker: hostname(),
});

/** A job from the queue is checked like any other input. */
export function batchOf(data: unknown, signature: string, allowance: Allowance): Batch | Refusal {
  const theirs = jobHeading.safeParse(data).data?.signature;
  if (theirs !== undefined && theirs !== signature) {
    return refusal(
      `has engine signature ${signature}, not ${theirs}. Install the same version of prsi-sim on both.`,
    );
  }
  const { data: job, error } = wireJob.safeParse(data);
  if (!job) {
    const [{ path, message }] = error.issues;
    return refusal(`finds it invalid: ${path.length > 0 ? `${path.join('.')}: ` : ''}${message}.`);
  }
  const { client: _client, signature: _signature, ...fields } = job;
  const lineup: Entrant[] = [];
  try {
    for (const entrant of job.lineup) lineup.push(allowance.resolve(entrant));
    const rules = resolveRules(job.rules);
    return rules.players === lineup.length
      ? { ...fields, rules, lineup }
      : refusal('finds that its lineup does not fill the table.');
  } catch (thrown) {
    if (!(thrown instanceof InputError)) throw thrown;
    return lineup.length < job.lineup.length
      ? refusal(thrown.message, lineup.length)
      : refusal(`finds it invalid: ${thrown.message}`);
  }
}

/** For the worker's owner. Only the client knows what a strategy is called, so this has its hash. */
export function refusalLine(data: unknown, { refusal: reason, player }: Refusal): string {
  const source = player === undefined ? undefined : wireJob.parse(data).lineup[player].source;
  const subject = !source
    ? 'a job'
    : 'code' in source
      ? `the plugin or bot with hash ${source.code.slice(0, 12)}`
      : `the built-in ${source.builtIn}`;
  return `Refused ${subject}: this worker ${reason}`;
}
