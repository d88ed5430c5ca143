import { randomInt } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { InputError, quote } from '../input/errors.js';
import { nearestName } from '../input/names.js';
import { readChoice, readNumber } from '../input/settings.js';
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
  /** If a queue is used. */
  queue?: QueueStatus;
}

/** What every experiment takes. */
export interface RunOptions {
  /** Without one, a seed is picked, or taken from the checkpoint. */
  seed?: string;
  /** Default: the cores available. Never changes a result. */
  threads?: number;
  /** Play on the calling thread, where a debugger works. A strategy object implies it. */
  inProcess?: boolean;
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

const RUN_KEYS = [
  'seed',
  'threads',
  'inProcess',
  'queue',
  'checkpoint',
  'moveTimeout',
  'onFault',
  'signal',
  'onProgress',
];
const MAX_THREADS = 1024;
const MAX_SEED_LENGTH = 200;

/** Refuses a misspelt option, which JavaScript would silently ignore. */
export function checkKeys(options: object, own: string[], shared = RUN_KEYS): void {
  const known = [...own, ...shared];
  if (typeof options !== 'object' || options === null)
    throw new InputError(`expected options, such as { ${known[0]}: … }.`);
  const unknown = Object.entries(options).find(([key, value]) => value !== undefined && !known.includes(key));
  if (unknown)
    throw new InputError(
      `unknown option ${quote(unknown[0])}. Did you mean ${nearestName(unknown[0], known)}?`,
    );
}

export function readSeed(seed: string | undefined): string {
  if (seed === undefined) return String(randomInt(1e9));
  const text = String(seed).trim().normalize();
  if (text === '' || text.length > MAX_SEED_LENGTH || /\p{Cc}/u.test(text)) {
    throw new InputError(`seed must be 1 to ${MAX_SEED_LENGTH} printable characters, not ${quote(seed)}.`);
  }
  return text;
}

export const readThreads = (threads: unknown = availableParallelism()): number =>
  readNumber('threads', { min: 1, max: MAX_THREADS, integer: true }, threads);

export function readPolicy(
  { onFault = 'stop', moveTimeout = DEFAULT_MOVE_TIMEOUT }: RunOptions,
  log: boolean,
): Policy {
  return {
    onFault: readChoice('on-fault', FAULT_POLICIES, onFault),
    moveTimeout: readNumber('move-timeout', { min: 0, max: 86_400 }, moveTimeout),
    log,
  };
}
