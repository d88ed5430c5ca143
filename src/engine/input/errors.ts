/** A mistake in what the user typed, passed or saved. The command exits with status 2. */
export class InputError extends Error {
  override name = 'InputError';
}

function textOf(value: unknown): string {
  try {
    return typeof value === 'string' || typeof value === 'object' ? JSON.stringify(value) : String(value);
  } catch {
    return 'an object';
  }
}

/** A value as a message shows it: quoted, on one line, and cut if it is long. */
export function quote(value: unknown, maxLength = 80): string {
  const text = textOf(value);
  return text.length > maxLength ? `${text.slice(0, maxLength - 3)}...` : text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `read`, and says where the input came from if it is refused. */
export function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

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

/** Ends a run whose time is up. That is no failure, unless nothing has been played. */
export class OutOfTime extends RunError {
  constructor() {
    super('the time ran out before a deal was played.');
  }
}
