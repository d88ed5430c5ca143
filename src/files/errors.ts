import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../input/errors.js';

/** A run that could not go on. The command exits with status 1. */
export class RunError extends Error {
  override name = 'RunError';
  /** The result of the games before it, if there were any. */
  partial?: unknown;
}

/** A run that was stopped through its `AbortSignal`. The command exits with status 130. */
export class Interrupted extends RunError {
  override name = 'AbortError';

  constructor() {
    super('interrupted');
  }
}

/** For example `no space left on device`. */
export function reasonOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException)?.errno ?? 0)?.[1] ?? messageOf(error);
}
