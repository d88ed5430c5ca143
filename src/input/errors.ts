/** A mistake in what the user typed, passed or saved. The command exits with status 2. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A value as a message shows it: quoted, on one line, and cut if it is long. */
export function quote(value: unknown): string {
  const isText = typeof value === 'string' || (typeof value === 'object' && value !== null);
  const text = isText ? JSON.stringify(value) : String(value);
  return text.length > 80 ? `${text.slice(0, 77)}...` : text;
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
