import { FaultError } from '../strategy/player.js';
import { divertOutput } from './output-cap.js';
import type { Shared } from './shared.js';

/** Throwing keeps the thread, and shows the plugin's line. */
function refuseExit(code?: unknown): never {
  throw new FaultError('exit', `called process.exit(${code ?? ''})`);
}

/** Keeps strategies on this thread from exiting and from standard output, until the returned function is called. */
export function guardThread({ outputCounter }: Shared): () => void {
  const restoreOutput = divertOutput(outputCounter);
  const { exit } = process;
  process.exit = refuseExit;
  return () => {
    restoreOutput();
    // Of runs that overlap, the first puts the real one back.
    if (exit !== refuseExit) process.exit = exit;
  };
}
