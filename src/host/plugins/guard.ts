// Keeps strategies' code from ending the process, from standard output, and from failing unseen. The code is
// recognised by its asynchronous context, so its timers count as its own, and the program around it is left alone.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Entrant } from '../../sim/batch.js';
import { FaultError } from '../../strategy/player.js';
import { FileWatch, watchAccesses } from './file-watch.js';
import { divertOutput } from './output-cap.js';

/** An error that no call of ours could catch, as from a timer. */
export interface Stray {
  thrown: unknown;
  /** Known if the timer or promise was made while that entrant was loaded or created. */
  owner?: Entrant;
}

const contexts = new AsyncLocalStorage<{ guard: Guard; owner?: Entrant }>();

function onUncaught(thrown: unknown): void {
  const context = contexts.getStore();
  if (context) context.guard.onStray({ thrown, owner: context.owner });
  else if (process.listenerCount('uncaughtException') === 1) {
    process.off('uncaughtException', onUncaught);
    process.nextTick(() => {
      throw thrown;
    });
  }
}

function install(): () => void {
  const { exit } = process;
  process.exit = (...given): never => {
    // Throwing keeps the thread, and shows the plugin's line.
    if (contexts.getStore()) throw new FaultError('exit', `called process.exit(${given[0] ?? ''})`);
    return exit.apply(process, given);
  };
  process.on('uncaughtException', onUncaught);
  const restoreOutput = divertOutput(() => contexts.getStore()?.guard.outputCounter);
  const unwatch = watchAccesses((path, isWritten) => contexts.getStore()?.guard.files.note(path, isWritten));
  return () => {
    unwatch();
    restoreOutput();
    process.off('uncaughtException', onUncaught);
    process.exit = exit;
    contexts.disable();
  };
}

let holders = 0;
let uninstall = (): void => {};

/** Guards this thread until the returned function is called. Runs may overlap, and end in any order. */
export function holdGuards(): () => void {
  if (holders++ === 0) uninstall = install();
  return () => {
    if (--holders === 0) uninstall();
  };
}

/** For the strategies of one run, on one thread. */
export class Guard {
  readonly files = new FileWatch();
  readonly release = holdGuards();

  constructor(
    readonly outputCounter: Int32Array,
    readonly onStray: (stray: Stray) => void,
  ) {}

  run<T>(work: () => T, owner?: Entrant): T {
    return contexts.run({ guard: this, owner }, work);
  }
}
