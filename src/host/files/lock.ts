// A lock is a local socket that is named after its file. The system frees it however its process ends, so
// unlike a lock file it neither blocks the next run after a kill nor expires while a run is busy.
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, Interrupted } from '../../engine/input/errors.js';
import { digest, isFile } from './read.js';
import type { FileUse } from './uses.js';
import { realPathOf } from './write.js';

/** Some versions of Node pad a name to this length on Linux, and others do not. */
const SOCKET_NAME_BYTES = 108;
/** Elsewhere a socket has a file, which a killed process leaves behind. */
const FOLDER = '/tmp/';
const RETRY_MILLISECONDS = 100;

function addressOf(path: string): string {
  const name = `prsi-sim-${digest(realPathOf(path)).slice(0, 32)}`;
  if (process.platform === 'linux') return `\0${name}`.padEnd(SOCKET_NAME_BYTES, '\0');
  return `${process.platform === 'win32' ? '\\\\.\\pipe\\' : FOLDER}${name}`;
}

async function isAnswered(address: string): Promise<boolean> {
  const socket = connect(address);
  const [answer] = await Promise.allSettled([once(socket, 'connect')]);
  socket.destroy();
  return answer.status === 'fulfilled';
}

class Locked extends InputError {}

async function lock({ what, path }: FileUse): Promise<Server> {
  const address = addressOf(path);
  if (address.startsWith(FOLDER) && !(await isAnswered(address))) rmSync(address, { force: true });
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen({ path: address, exclusive: true }), 'listening').catch((error) => {
    // Where sockets are forbidden, a run goes on unlocked.
    if (error.code === 'EADDRINUSE')
      throw new Locked(`another run is writing ${what} ${path}. Wait for it, or name another file.`);
  });
  return server;
}

/** Keeps other runs on this machine from the files during `work`. Devices and pipes may be shared. */
export async function withLocks<T>(uses: FileUse[], work: () => Promise<T>): Promise<T> {
  const locks: Server[] = [];
  try {
    for (const use of uses) if (isFile(use.path) || !existsSync(use.path)) locks.push(await lock(use));
    return await work();
  } finally {
    for (const server of locks) server.close();
  }
}

export interface Waiting {
  signal?: AbortSignal;
  /** Called once, if the lock is taken. */
  onWait?(): void;
}

/** Like `withLocks`, but waits for its turn. `name` is a path that need not exist. */
export async function inTurn<T>(
  name: string,
  { signal, onWait }: Waiting,
  work: () => Promise<T>,
): Promise<T> {
  for (let tries = 0; !signal?.aborted; tries++) {
    const server = await lock({ what: '', path: name }).catch((error) => {
      if (!(error instanceof Locked)) throw error;
    });
    if (server) return work().finally(() => server.close());
    if (tries === 0) onWait?.();
    await sleep(RETRY_MILLISECONDS);
  }
  throw new Interrupted();
}
