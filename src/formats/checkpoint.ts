import * as v from 'valibot';
import { InputError, quote } from '../input/errors.js';
import { checked } from './check.js';
import { CHECKPOINT_FORMAT, MIXES } from './constants.js';
import { counts, real, rules, tally, whole } from './parts.js';

/** Everything that decides the result. Each kind of run adds its own fields. */
const identity = v.looseObject({
  kind: v.string(),
  seed: v.string(),
  rules: v.union([v.picklist(MIXES), rules]),
});

/**
 * An experiment is a pure function of the tallies that it is given, in order. So those tallies are all
 * that it needs: it runs again, and its first jobs are answered from the file.
 */
const jobsState = v.object({
  done: v.array(tally),
  /** The first deals of the next job. */
  begun: v.optional(tally),
  /** How far the log had got, with a hash of the bytes just before that point. */
  log: v.optional(v.object({ bytes: whole, tail: v.string() })),
});
export type JobsState = v.InferOutput<typeof jobsState>;
export type LogMark = NonNullable<JobsState['log']>;

/** Arrays are in base 64. */
const trainingState = v.object({
  steps: whole,
  /** The games won against each yardstick after a number of steps. */
  tests: v.array(v.object({ steps: whole, wins: counts })),
  weights: v.string(),
  moments: v.string(),
  selves: v.array(v.string()),
});
export type TrainingState = v.InferOutput<typeof trainingState>;

export type RunState = JobsState | TrainingState;

const heading = v.object({ identity, state: v.object({ seconds: real }) });

export interface SavedRun {
  identity: v.InferOutput<typeof identity>;
  state: RunState;
  /** The time that the run has taken so far. */
  seconds: number;
}

/** The hash is that of `run` as JSON. */
const file = v.object({
  kind: v.literal('checkpoint'),
  format: v.unknown(),
  sha256: v.optional(v.unknown()),
  run: v.optional(v.unknown()),
});

/** `sha256` gives a text's hash in hexadecimal. */
export function parseCheckpoint(place: string, text: string, sha256: (text: string) => string): SavedRun {
  const refuse = (reason: string): InputError => new InputError(`${place} ${reason}.`);
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  if (!parsed.success) throw refuse('is damaged: it is not valid JSON. Delete it to start again');
  if (!v.is(file, parsed.output)) throw refuse('is some other kind of file. Name a new one');
  const { format, run = null } = parsed.output;
  if (format !== CHECKPOINT_FORMAT) throw refuse(`has format ${quote(format)}, which needs a newer prsi-sim`);
  if (parsed.output.sha256 !== sha256(JSON.stringify(run)))
    throw refuse('is damaged: its checksum does not match. Delete it to start again');
  const head = checked(place, heading, run);
  const state = head.identity.kind === 'training' ? trainingState : jobsState;
  return {
    identity: head.identity,
    ...checked(place, v.object({ state }), run),
    seconds: head.state.seconds,
  };
}
