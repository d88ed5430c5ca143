// A batch is plain data, and playing it is a pure function. Threads, checkpoints, the queue, replays
// and every experiment are that one function, scheduled differently.

import type { Settings } from '../engine/input/settings.js';
import type { Rules } from '../engine/rules.js';
import type { MoveTime, SeriesFormat, StoredEntrant, Tally } from '../formats/parts.js';
import type { Strategy } from '../strategy/contract.js';
import type { Fault, Forfeit } from './fault.js';
import type { Review } from './review/review.js';
import { emptyTally } from './tally.js';

/** A file, as it was when it was hashed. Paths are absolute. */
export interface Scan {
  digest: string;
  /** The files that a script imports by a relative path, and those that any file runs in other ways. */
  relative?: string[];
  others: string[];
  /** Any other file may be the bot's own output. */
  isCode?: boolean;
  opensFiles?: boolean;
}
export type Scans = Record<string, Scan>;

/** A strategy with its options. It is a built-in unless it has a file, a command or an object, or is outside. */
export interface Entrant extends StoredEntrant {
  /** The options that the strategy declares. */
  settings: Settings;
  object?: Strategy;
  /** The files that `hash` covers, and those among them that a plugin opens as it starts. */
  scans?: Scans;
  opened?: string[];
  isShownByFile?: boolean;
  kept?: Kept;
  /** The program that started this one makes its moves. */
  isOutside?: boolean;
}

/** What makes an entrant a version that a league keeps. */
export interface Kept {
  /** Such as `mine@3`, and `league:mine@3`. */
  label: string;
  spec: string;
  /** The copy, which it takes for its working directory. An absolute path. */
  folder: string;
  /** A hash of all that was kept. */
  id: string;
}

/** Whether it is a user's code that runs on our own threads. */
export const isPlugin = ({ file, object }: Entrant): boolean => Boolean(file || object);

export const isBuiltIn = (entrant: Entrant): boolean =>
  !isPlugin(entrant) && !entrant.command && !entrant.isOutside;

/** An entrant as results, logs and checkpoints store it. */
export function storedEntrant(entrant: StoredEntrant): StoredEntrant {
  const { strategy, options, label, spec, file, command, hash } = entrant;
  return {
    strategy,
    options,
    label,
    spec,
    ...(file && { file }),
    ...(command && { command }),
    ...(hash && { hash }),
  };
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
  /** Makes its batches tasks of a review. The last of `lineup` is then the judge, and has no seat. */
  review?: Review;
  /** Its games are only a means to the result, and stay out of the run's log. */
  isUnlogged?: boolean;
}

/** A copy with changes. A spread would give each a hidden class of its own, and a wide sweep makes very many. */
export const changed = <J extends Job, Changes extends object>(job: J, changes: Changes): J & Changes =>
  Object.assign({}, job, changes);

export const seatedIn = ({ lineup, review }: Pick<Job, 'lineup' | 'review'>): Entrant[] =>
  review ? lineup.slice(0, -1) : lineup;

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

export interface Batch extends Omit<Job, 'isUnlogged'>, Policy {
  /** Moves that took a thread down on an earlier try. They are forfeited without being asked for again. */
  forfeits?: Forfeit[];
  /** Play only this rotation of each deal. */
  rotation?: number;
  /** Watch the first player's habits, for `check`. */
  probe?: boolean;
  /** The moves of all its games, if they have been played already. */
  script?: Uint8Array;
}

export interface Habits {
  moves: number;
  milliseconds: number;
  slowestMilliseconds: number;
  /** Where the strategy first called `Math.random`, and where it first read the clock. */
  random?: string;
  clock?: string;
}

/** By absolute path, a file's digest when a strategy opened it. Null if a strategy has written it. */
export type Reads = Record<string, string | null>;

/** What strategies did during a task, beside choosing moves. */
export interface Observed {
  /** `text` is the rest of a sentence about that player. */
  caveats?: { player: number; text: string; isOfRules: boolean }[];
  reads?: Reads;
  /** A strategy was started again, so it may have been changed meanwhile. */
  hasRestarted?: boolean;
}

export interface Outcome extends Observed {
  /** After a fault, it holds the whole deals before it. */
  tally: Tally;
  log: string;
  fault?: Fault;
  habits?: Habits;
  /** By index into the lineup, if the batch was timed. */
  moveTimes?: MoveTime[];
  /** What the batch cost. It sizes later batches, and never affects a result. */
  milliseconds: number;
  /** The queue's worker that played it. */
  worker?: { id: string; host: string };
}

/** A batch that did not start, or went down with its thread, has left only its fault. */
export const outcomeOf = (batch: Batch, reply: Outcome | (Observed & { fault: Fault })): Outcome => ({
  tally: emptyTally(batch.rules.players),
  log: '',
  milliseconds: 0,
  ...reply,
});
