// What the user asked of a run, and the checked plan that is made of it.
import { availableParallelism } from 'node:os';
import { InputError, Interrupted } from '../engine/input/errors.js';
import { pickSeed, readSeed } from '../engine/input/seed.js';
import { readChoice, readNumber, readValue } from '../engine/input/settings.js';
import { findPreset, type Preset, type Rules, readRules } from '../engine/rules.js';
import type { Checkpoint } from '../host/files/checkpoint.js';
import { checkReplaceable } from '../host/files/outputs.js';
import { checkApart, checkUses, type FileUse, writing } from '../host/files/uses.js';
import { isObjectInput, isOutsideName, type PlayerInput } from '../host/plugins/entrants.js';
import { FAULT_POLICIES, type Policy } from '../sim/batch.js';
import { DEFAULT_MOVE_TIMEOUT } from '../sim/flags.js';
import type { QueueStatus } from './executor.js';

export interface Progress {
  /** Games played so far, those from a checkpoint included. */
  games: number;
  /** The games planned. Absent when that depends on how they go. */
  total?: number;
  /** Those of `games` that came from a checkpoint. */
  resumed: number;
  /** A sequential test's evidence, the limits at which it stops, and about how many more games that takes. */
  test?: { llr: number; thresholds: [number, number]; gamesLeft?: number };
  /** With a time limit, when that is up, by `Date.now`. */
  endsAt?: number;
  /** If a queue is used. */
  queue?: QueueStatus;
  /** About the run's checkpoint and log, if there is anything to say. */
  notes?: string[];
}

/** What every experiment takes. */
export interface RunOptions {
  /** Without one, a seed is picked, or taken from the checkpoint. */
  seed?: string;
  /** Default: the cores available. Never changes a result. */
  threads?: number;
  /** Play on the calling thread, where a debugger works. A strategy object implies it. */
  inProcess?: boolean;
  /** False plays everything in TypeScript: the same games, more slowly. */
  kernel?: boolean;
  /** `redis://HOST:PORT`: play on the `prsi-sim worker` processes that serve it. */
  queue?: string;
  /** A file that progress is saved to, and that the same call goes on from. */
  checkpoint?: string;
  /** Seconds a move may take. Default 10; 0 is no limit. */
  moveTimeout?: number;
  /** Whether a strategy's fault stops the run (the default) or loses that game. */
  onFault?: 'stop' | 'forfeit';
  /** Rejects the run with an `AbortError`, whose `partial` is the result so far. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export const RUN_KEYS = [
  'seed',
  'threads',
  'inProcess',
  'kernel',
  'queue',
  'checkpoint',
  'moveTimeout',
  'onFault',
  'signal',
  'onProgress',
];
const MAX_THREADS = 1024;

/** Shows reports to the program that started this one, and gives its order for each: see kernel/slot-layout.ts. */
export type AskOutside = (rules: Rules, reports: Int32Array) => Promise<Uint8Array>;

export interface RunPlan extends Pick<RunOptions, 'queue' | 'signal' | 'onProgress'> {
  seed: string;
  policy: Policy;
  /** The strategies, as they were named. */
  inputs: readonly PlayerInput[];
  threads: number;
  /** The user asked for that many threads, so they all start at once. */
  isThreadsGiven: boolean;
  inProcess: boolean;
  checkpoint?: Checkpoint;
  log?: string;
  /** All that the command reads and writes, but the strategies' files. */
  files: FileUse[];
  preset?: Preset;
  /** The user's changes to it. */
  changes: Partial<Rules>;
  /** If it has a player. */
  outside?: AskOutside;
  /** By `performance.now`. */
  started: number;
}

/** The key for the files that a run's caller reads or will write. It is no option for users. */
export const OTHER_FILES = Symbol('other files');

/** Nor is this: the key for the program that plays the strategies named `python:…`. */
export const OUTSIDE = Symbol('outside');

export type PlanOptions = RunOptions & {
  log?: string;
  preset?: Preset;
  rules?: Partial<Rules>;
  [OTHER_FILES]?: FileUse[];
  [OUTSIDE]?: AskOutside;
};

/** The same options, for a run that also has these files to keep apart from those that it writes. */
export const alsoUsing = <Options extends PlanOptions>(options: Options, files: FileUse[]): Options => ({
  ...options,
  [OTHER_FILES]: [...(options?.[OTHER_FILES] ?? []), ...files],
});

const ownFiles = ({ checkpoint, log }: PlanOptions): FileUse[] => [
  ...writing('the checkpoint', checkpoint),
  ...writing('the log', log),
];

export const readMoveTimeout = (given: number = DEFAULT_MOVE_TIMEOUT): number =>
  readNumber('move-timeout', { min: 0, max: 86_400 }, given);

const policyOf = ({ onFault = 'stop', moveTimeout, log, kernel }: PlanOptions): Policy => ({
  onFault: readChoice('on-fault', FAULT_POLICIES, onFault),
  moveTimeout: readMoveTimeout(moveTimeout),
  log: log !== undefined,
  kernel: readValue('kernel', { default: true }, kernel ?? true) === true,
});

/** Refuses what cannot work, before anything is started or written. */
export async function planRun(options: PlanOptions, inputs: readonly PlayerInput[]): Promise<RunPlan> {
  const started = performance.now();
  const { log, queue, checkpoint: path, signal, onProgress } = options;
  if (signal?.aborted) throw new Interrupted();
  const isThreadsGiven = options.threads !== undefined;
  const threads = readNumber(
    'threads',
    { min: 1, max: MAX_THREADS, integer: true },
    isThreadsGiven ? options.threads : availableParallelism(),
  );
  const inProcess = Boolean(options.inProcess) || inputs.some(isObjectInput);
  if (inProcess && isThreadsGiven && threads > 1)
    throw new InputError(`in-process play, which a strategy object implies, has one thread, not ${threads}.`);
  if (inProcess && queue !== undefined)
    throw new InputError('in-process play, which a strategy object implies, cannot use a queue.');
  const policy = policyOf(options);
  const outside = inputs.some(isOutsideName) ? options[OUTSIDE] : undefined;
  if (outside && (queue !== undefined || path !== undefined || policy.onFault === 'forfeit'))
    throw new InputError('for a queue, a checkpoint or forfeits, make the policy a bot with prsi_sim.serve.');
  const files = [...(options[OTHER_FILES] ?? []), ...ownFiles(options)];
  checkUses(files);
  for (const use of options[OTHER_FILES] ?? []) if (use.isWritten) await checkReplaceable(use);
  const checkpoint =
    path === undefined ? undefined : new (await import('../host/files/checkpoint.js')).Checkpoint(path);
  const seed = readSeed(options.seed ?? checkpoint?.saved?.identity.seed ?? pickSeed());
  return {
    seed,
    policy,
    inputs,
    threads: outside ? 1 : threads,
    isThreadsGiven,
    inProcess,
    queue,
    checkpoint,
    log,
    files,
    preset: options.preset === undefined ? undefined : findPreset(options.preset),
    changes: readRules(Object.entries(options.rules ?? {})),
    signal,
    onProgress,
    outside,
    started,
  };
}

/** Lends `work` a plan whose checkpoint and log no other run can use meanwhile. */
export async function withPlan<T>(
  options: PlanOptions,
  inputs: readonly PlayerInput[],
  work: (plan: RunPlan) => Promise<T>,
): Promise<T> {
  const planned = async (): Promise<T> => work(await planRun(options, inputs));
  const files = ownFiles(options);
  if (files.length === 0) return planned();
  checkApart(files);
  return (await import('../host/files/lock.js')).withLocks(files, planned);
}
