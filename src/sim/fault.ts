import { inspect } from 'node:util';
import type { Move } from '../engine/moves.js';
import { describeValue } from '../engine/notation.js';

export const FAULT_KINDS = ['error', 'illegal-move', 'timeout', 'exit', 'memory', 'protocol'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** A turn of a run, with all that is needed to set it up again without any strategy. */
export interface Moment {
  game: number;
  /** The game of a series; otherwise 0. */
  round: number;
  handSizes?: readonly number[];
  /** The moves before it. */
  moves: Move[];
}

export interface Misdeed {
  kind: FaultKind;
  /** What the strategy did, as the rest of a sentence about it. */
  deed: string;
  stackLine?: string;
  /** The strategy refused its options or a file, which is the user's mistake. */
  isInputError?: boolean;
}

/** Plain data, because errors lose their fields between threads. */
export interface Fault extends Misdeed {
  /** The index into the lineup. */
  player: number;
  /** Absent if the strategy failed while it was loaded or created. */
  moment?: Moment;
}

export interface Forfeit {
  game: number;
  round: number;
  turn: number;
  kind: FaultKind;
}

/** A fault that our own code has already recognised. */
export class FaultError extends Error {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, deed: string) {
    super(deed);
    this.kind = kind;
  }
}

export function illegalMove(move: unknown): FaultError {
  if (move instanceof Promise) {
    // Its rejection would otherwise take the thread down before this fault is reported.
    move.catch(() => {});
    return new FaultError('illegal-move', 'returned a promise, but choose must not be async');
  }
  const deed = move === undefined ? 'returned nothing' : `made an illegal move: ${describeValue(move)}`;
  return new FaultError('illegal-move', deed);
}

const OWN_CODE = new URL('..', import.meta.url).href;
const MAX_TEXT = 1000;

/** The topmost frame that belongs to the plugin. */
function stackLineOf(error: Error): string | undefined {
  return String(error.stack)
    .split('\n')
    .map((line) => line.trim())
    .find(
      (line) =>
        /^at .*:\d+\)?$/.test(line) &&
        !line.includes(OWN_CODE) &&
        !/node:|node_modules.(jiti|piscina)/.test(line),
    );
}

/** Explains whatever a strategy threw, `null` included. */
export function misdeedOf(thrown: unknown): Misdeed {
  if (!(thrown instanceof Error))
    return { kind: 'error', deed: `threw ${inspect(thrown).slice(0, MAX_TEXT)}` };
  const stackLine = stackLineOf(thrown);
  const message = String(thrown.message).slice(0, MAX_TEXT);
  if (thrown instanceof FaultError) return { kind: thrown.kind, deed: message, stackLine };
  const isInputError = thrown.name === 'InputError';
  return {
    kind: 'error',
    deed: isInputError ? message : `threw ${thrown.name}: ${message}`,
    stackLine,
    isInputError,
  };
}
