import { hostname } from 'node:os';
import * as v from 'valibot';
import { InputError } from '../../engine/input/errors.js';
import { resolveRules } from '../../engine/rules.js';
import { issueText } from '../../formats/check.js';
import { type Batch, type Entrant, seatedIn } from '../../sim/batch.js';
import type { AllowList } from './allow-list.js';
import { headingOf, type Rejection, wireJob } from './wire.js';

export const rejection = (reason: string, player?: number): Rejection => ({
  refusal: reason.slice(0, 4000),
  player,
  worker: hostname(),
});

/** A job from the queue is checked like any other input. */
export function batchOf(data: unknown, signature: string, allowList: AllowList): Batch | Rejection {
  const theirs = headingOf(data)?.signature;
  if (theirs !== undefined && theirs !== signature) {
    return rejection(
      `has engine signature ${signature}, not ${theirs}. Install the same version of prsi-sim on both.`,
    );
  }
  const { output: job, issues } = v.safeParse(wireJob, data);
  if (issues) return rejection(`finds it invalid: ${issueText(issues[0])}.`);
  const { client: _client, signature: _signature, ...fields } = job;
  const lineup: Entrant[] = [];
  try {
    for (const entrant of job.lineup) lineup.push(allowList.resolve(entrant));
    const rules = resolveRules(job.rules);
    return rules.players === seatedIn({ lineup, review: job.review }).length
      ? { ...fields, rules, lineup }
      : rejection('finds that its lineup does not fill the table.');
  } catch (thrown) {
    if (!(thrown instanceof InputError)) throw thrown;
    return lineup.length < job.lineup.length
      ? rejection(thrown.message, lineup.length)
      : rejection(`finds it invalid: ${thrown.message}`);
  }
}

/** For the worker's owner. Only the client knows what a strategy is called, so this has its hash. */
export function rejectionLine(data: unknown, { refusal: reason, player }: Rejection): string {
  const source = player === undefined ? undefined : v.parse(wireJob, data).lineup[player].source;
  const subject = !source
    ? 'a job'
    : 'code' in source
      ? `the plugin or bot with hash ${source.code.slice(0, 12)}`
      : `the built-in ${source.builtIn}`;
  return `Refused ${subject}: this worker ${reason}`;
}
