// A batch is plain data, and playing it is a pure function. Threads, checkpoints, the queue, replays
// and every experiment are that one function, scheduled differently.
import type { Rules } from '../engine/rules.js';
import type { SeriesFormat, StoredEntrant, Tally } from '../formats/parts.js';
import type { Settings } from '../input/settings.js';
import type { Strategy } from '../strategy/contract.js';
import type { Fault, Forfeit } from './fault.js';
import { emptyTally } from './tally.js';

/** A strategy with its options. It is a built-in unless it has a file, a command or an object. */
export interface Entrant extends StoredEntrant {
  /** The options that the strategy declares. */
  settings: Settings;
  object?: Strategy;
}

/** An entrant as results, logs and checkpoints store it. */
export function storedEntrant({
  settings: _settings,
  object: _object,
  ...stored
}: StoredEntrant & Partial<Entrant>): StoredEntrant {
  return stored;
}

/** The deals from `from` up to, but not including, `to`, each played once per rotation of the seats. */
export interface Job {
  rules: Rules;
  lineup: Entrant[];
  seed: string;
  from: number;
  to: number;
  /** Play a whole series in place of each game. */
  series?: SeriesFormat;
  /** Also count real choices and comebacks. */
  measure?: boolean;
}

export const FAULT_POLICIES = ['stop', 'forfeit'] as const;

export interface Policy {
  onFault: (typeof FAULT_POLICIES)[number];
  /** Seconds a move may take. 0 is no limit. */
  moveTimeout: number;
  /** Return every game as a line of JSON. */
  log: boolean;
  /** Let the kernel stand in for built-ins. It plays the same games. */
  kernel: boolean;
}

export interface Batch extends Job, Policy {
  /** Moves that took a thread down on an earlier try. They are forfeited without being asked for again. */
  forfeits?: Forfeit[];
  /** Play only this rotation of each deal. */
  rotation?: number;
  /** Watch the first player's habits, for `check`. */
  probe?: boolean;
}

export interface Habits {
  moves: number;
  milliseconds: number;
  slowestMilliseconds: number;
  /** Where the strategy first called `Math.random`, and where it first read the clock. */
  random?: string;
  clock?: string;
}

export interface Outcome {
  /** After a fault, it holds the whole deals before it. */
  tally: Tally;
  log: string;
  fault?: Fault;
  habits?: Habits;
  /** What the batch cost. It sizes later batches, and never affects a result. */
  milliseconds: number;
  worker?: { id: string; host: string };
}

/** A batch that did not start, or went down with its thread, has left only its fault. */
export const outcomeOf = (batch: Batch, reply: Outcome | { fault: Fault }): Outcome => ({
  tally: emptyTally(batch.lineup.length),
  log: '',
  milliseconds: 0,
  ...reply,
});
