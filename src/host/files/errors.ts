import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../../engine/input/errors.js';

/** For example `no space left on device`. */
export function reasonOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException)?.errno ?? 0)?.[1] ?? messageOf(error);
}
