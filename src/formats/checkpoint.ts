import * as v from 'valibot';
import { InputError, quote } from '../engine/input/errors.js';
import { checked } from './check.js';
import { CHECKPOINT_FORMAT, MIXES, TRAINEES } from './constants.js';
import { readJson } from './json.js';
import { byName, counts, real, rules, seriesFormat, tally, values, whole } from './parts.js';

/** Everything that decides the result. Each kind of run adds its own fields. */
const identity = v.looseObject({
  kind: v.string(),
  seed: v.string(),
  rules: v.union([v.picklist(MIXES), rules]),
  for: v.optional(v.picklist(TRAINEES)),
});

/**
 * An experiment is a pure function of the tallies that it is given, in order. So those tallies are all
 * that it needs: it runs again, and its first jobs are answered from the file.
 */
const jobsState = v.object({
  done: v.array(tally),
  /** The first deals of the next job. */
  begun: v.optional(tally),
  /** The first deals of jobs that are played side by side with that one, each with its number. */
  later: v.optional(v.array(v.tuple([whole, tally]))),
  /** How far the log had got, with a hash of the bytes just before that point. */
  log: v.optional(v.object({ bytes: whole, tail: v.string() })),
});
export type JobsState = v.InferOutput<typeof jobsState>;
export type LogMark = NonNullable<JobsState['log']>;

/** Arrays are in base 64. */
const trainingState = v.object({
  steps: whole,
  /** The games of each test. A run keeps the number with which it began, so that its curve is of one set of deals. */
  testGames: whole,
  /** The games won against each yardstick after a number of steps. */
  tests: v.array(v.object({ steps: whole, wins: counts })),
  /** Under `forfeit`: by opponent, its games for each kind of fault. */
  faults: v.optional(v.array(counts)),
  weights: v.string(),
  moments: v.string(),
  selves: v.array(v.string()),
});
export type TrainingState = v.InferOutput<typeof trainingState>;

export type RunState = JobsState | TrainingState;

/** Some finished deals, to be played again as a test that the strategies have not changed. */
const sample = v.object({
  job: v.object({
    rules,
    /** `entrant` is an index into those that the run names. */
    lineup: v.array(v.object({ entrant: whole, options: values })),
    seed: v.string(),
    series: v.optional(seriesFormat),
    measure: v.optional(v.boolean()),
    reviewed: v.optional(whole),
  }),
  from: whole,
  /** Of consecutive deals. */
  tallies: v.array(tally),
});
export type Sample = v.InferOutput<typeof sample>;

/** What every kind of run keeps. */
const common = v.object({
  /** The time that the run has taken so far. */
  seconds: real,
  samples: v.optional(v.array(sample)),
  /** Each warning, with the rule sets that it is about. */
  warnings: v.optional(v.array(v.tuple([v.string(), v.array(v.string())]))),
  /** The digest of each file of the strategies. Null for one that a plugin has written. */
  reads: v.optional(byName(v.nullable(v.string()))),
});
export type CommonState = v.InferOutput<typeof common>;

const heading = v.object({ identity, state: common });

export interface SavedRun {
  identity: v.InferOutput<typeof identity>;
  state: RunState;
  common: CommonState;
  /** In place of `reads`, the first release has only these hashes of a strategy, by its spec. */
  hashesOf?: (spec: string) => string[];
}

/** The hash is that of `run` as JSON. */
const file = v.object({
  kind: v.literal('checkpoint'),
  format: v.unknown(),
  sha256: v.optional(v.unknown()),
  run: v.optional(v.unknown()),
});

const firstRace = v.looseObject({
  kind: v.literal('tune-rules'),
  race: v.optional(v.never()),
  aims: v.array(v.looseObject({})),
});
const firstTraining = v.looseObject({ kind: v.literal('training'), games: whole });

/** Adds what 0.1.0 left unsaid: which race a tuning ran, whom a training was for, and how long its tests were. */
function upToDate({ identity: then, state }: { identity: object; state: object }): object {
  if (v.is(firstRace, then))
    return { identity: { ...then, race: 1, aims: then.aims.map(({ text: _, ...aim }) => aim) }, state };
  if (!v.is(firstTraining, then)) return { identity: then, state };
  const testGames = Math.min(2000, Math.max(50, Math.round(then.games / 1000)));
  return { identity: { for: 'champion', ...then }, state: { testGames, ...state } };
}

const hashed = v.object({ spec: v.string(), hash: v.string() });

function hashesIn(value: unknown, spec: string): string[] {
  if (v.is(hashed, value)) return value.spec === spec ? [value.hash] : [];
  return typeof value === 'object' ? Object.values(value ?? {}).flatMap((one) => hashesIn(one, spec)) : [];
}

/** `sha256` gives a text's hash in hexadecimal. */
export function parseCheckpoint(place: string, text: string, sha256: (text: string) => string): SavedRun {
  const refuse = (reason: string): InputError => new InputError(`${place} ${reason}.`);
  let parsed: unknown;
  try {
    parsed = readJson(text);
  } catch {
    throw refuse('is damaged: it is not valid JSON. Delete it to start again');
  }
  if (!v.is(file, parsed)) throw refuse('is some other kind of file. Name a new one');
  const { format, run = null } = parsed;
  if (format !== CHECKPOINT_FORMAT) throw refuse(`has format ${quote(format)}, which needs a newer prsi-sim`);
  if (parsed.sha256 !== sha256(JSON.stringify(run)))
    throw refuse('is damaged: its checksum does not match. Delete it to start again');
  const current = upToDate(checked(place, v.object({ identity, state: v.looseObject({}) }), run));
  const head = checked(place, heading, current);
  const state = head.identity.kind === 'training' ? trainingState : jobsState;
  // An earlier sweep lists the hashes of its variants.
  const { hashes = [], ...asked } = head.identity;
  const hashesOf = (spec: string): string[] => {
    const own = hashesIn(asked, spec);
    return own.length > 0 ? own : checked(place, v.array(v.string()), hashes);
  };
  return {
    identity: asked,
    ...(!head.state.reads && { hashesOf }),
    ...checked(place, v.object({ state }), current),
    common: head.state,
  };
}
