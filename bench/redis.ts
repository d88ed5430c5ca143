// A Redis and workers of the benchmark's own, on loopback.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { Redis } from 'ioredis';
import { CLI, scratchFolder } from './command.js';

export interface Server {
  url: string;
  cpuSeconds(): Promise<number>;
  stop(): Promise<void>;
}

/** Resolves once the program has printed `ready`, with a function that stops it. */
function launch(program: string, words: string[], ready: string): Promise<() => Promise<void>> {
  const child: ChildProcess = spawn(program, words, { cwd: scratchFolder() });
  process.on('exit', () => child.kill('SIGKILL'));
  const stop = async (): Promise<void> => void (child.kill() && (await once(child, 'exit')));
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (text: Buffer): void => {
      output += text;
      if (output.includes(ready)) resolve(stop);
    };
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', read);
    child.on('error', reject).on('exit', () => reject(new Error(`${program} ended: ${output}`)));
  });
}

export async function startRedis(): Promise<Server> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  const words = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''];
  const stop = await launch('redis-server', words, 'Ready to accept connections');
  const redis = new Redis(port, '127.0.0.1');
  return {
    url: `redis://127.0.0.1:${port}`,
    async cpuSeconds(): Promise<number> {
      const times = (await redis.info('cpu')).matchAll(/^used_cpu_(?:sys|user):([\d.]+)/gm);
      return [...times].reduce((sum, [, seconds]) => sum + Number(seconds), 0);
    },
    stop(): Promise<void> {
      redis.disconnect();
      return stop();
    },
  };
}

export const startWorker = (url: string, ...flags: string[]): Promise<() => Promise<void>> =>
  launch(process.execPath, [CLI, 'worker', '--queue', url, ...flags], 'Serving');
