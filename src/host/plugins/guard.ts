// Keeps strategies' code from ending the process, from standard output, and from failing unseen. The code is
// recognised by its asynchronous context, so its timers count as its own, and the program around it is left alone.
import { AsyncLocalStorage } from 'node:async_hooks';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import type { Entrant } from '../../sim/batch.js';
import { FaultError } from '../../strategy/player.js';
import { ACCESSES, FileWatch } from './file-watch.js';
import { printCapped } from './output-cap.js';
import { inCallersCopy } from './redirect.js';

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

/** Sees a strategy's call. True if that takes the call's place. */
type Handler = (guard: Guard, given: unknown[]) => boolean;

/** Shows `handle` the calls that strategies make of a method, until the returned function is called. */
function intercept(owner: object, name: string, handle: Handler): () => void {
  const original: () => unknown = Reflect.get(owner, name);
  const apply = (_: unknown, self: unknown, given: unknown[]): unknown => {
    const guard = contexts.getStore()?.guard;
    return (guard && handle(guard, given)) || Reflect.apply(original, self, given);
  };
  Reflect.set(owner, name, new Proxy(original, { apply }));
  return () => Reflect.set(owner, name, original);
}

/** Throwing keeps the thread, and shows the plugin's line. */
const refuseExit: Handler = (_, [code]) => {
  throw new FaultError('exit', `called process.exit(${code ?? ''})`);
};

const divertOutput: Handler = (guard, [chunk, ...rest]) => {
  printCapped(guard.outputCounter, chunk as string | Uint8Array);
  rest.find((argument) => typeof argument === 'function')?.();
  return true;
};

/** A thread cannot have a working directory of its own, so a kept plugin's paths are led into its copy. */
const redirect: Handler = (guard, given) => {
  if (guard.copies.size > 0 && typeof given[0] === 'string') given[0] = inCallersCopy(given[0], guard.copies);
  return false;
};

function install(): () => void {
  const restorers = [
    intercept(process, 'exit', refuseExit),
    intercept(process.stdout, 'write', divertOutput),
    intercept(process.stderr, 'write', divertOutput),
    ...['existsSync', 'statSync'].map((name) => intercept(fs, name, redirect)),
    ...Object.entries(ACCESSES).flatMap(([name, accessOf]) => {
      const note: Handler = (guard, given) => {
        if (!accessOf(given[0], given[1])[1]) redirect(guard, given);
        guard.files.note(...accessOf(given[0], given[1]));
        return false;
      };
      return [
        intercept(fs, name, note),
        intercept(fs, `${name}Sync`, note),
        intercept(fs.promises, name, note),
      ];
    }),
  ];
  syncBuiltinESMExports();
  process.on('uncaughtException', onUncaught);
  return () => {
    for (const restore of restorers) restore();
    syncBuiltinESMExports();
    process.off('uncaughtException', onUncaught);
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
  /** The folders of the league's versions that have been loaded. */
  readonly copies = new Set<string>();
  readonly release = holdGuards();

  constructor(
    readonly outputCounter: Int32Array,
    readonly onStray: (stray: Stray) => void,
  ) {}

  run<T>(work: () => T, owner?: Entrant): T {
    return contexts.run({ guard: this, owner }, work);
  }
}
