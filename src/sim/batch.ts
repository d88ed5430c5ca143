// A batch is plain data, and playing it is a pure function. Threads, checkpoints, the queue, replays
// and every experiment are that one function, scheduled differently.
import type { Rules } from '../engine/rules.js';
import type { Values } from '../input/settings.js';
import type { Strategy } from '../strategy/contract.js';
import type { Fault, Forfeit } from './fault.js';
import type { SeriesFormat } from './series.js';
import { emptyTally, type Tally } from './tally.js';

/** A strategy with all its options resolved. It is a built-in unless it has a file, a command or an object. */
export interface Entrant {
  /** The name that the strategy declares. */
  strategy: string;
  options: Values;
  /** The name, with the options that differ from their defaults. */
  label: string;
  /** What to pass to `--a` to get this entrant. */
  spec: string;
  /** A plugin's path, relative to the working directory. */
  file?: string;
  /** An external bot's program and arguments. */
  command?: string[];
  /** SHA-256 over the plugin, its local imports, and the files that its options or command name. */
  hash?: string;
  /** @internal */
  object?: Strategy;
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
}

export const faultOutcome = (batch: Batch, fault: Fault, milliseconds = 0): Outcome => ({
  tally: emptyTally(batch.lineup.length),
  log: '',
  fault,
  milliseconds,
});
