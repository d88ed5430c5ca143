// Also Vitest's global setup, where the functions of a test do not exist.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const DATABASES = 64;

/** A loopback port that nothing listens on. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server that saves nothing. */
export function spawnRedis(port, flags, cwd) {
  const words = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', ...flags];
  const child = spawn('redis-server', words, { cwd });
  let output = '';
  const ready = new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => {
      output += text;
      if (output.includes('Ready to accept connections')) resolve();
    });
    child.on('error', reject).on('close', () => reject(new Error(`Redis did not start:\n${output}`)));
  });
  const kill = async () => {
    if (child.kill('SIGKILL')) await once(child, 'exit');
  };
  return { child, ready, kill };
}

/** Starts the server that tests share. Without Redis they skip. */
export async function setup({ provide }) {
  if (spawnSync('redis-server', ['--version']).status !== 0) return;
  const port = await freePort();
  const cwd = mkdtempSync(join(tmpdir(), 'prsi-sim-'));
  const { ready, kill } = spawnRedis(port, ['--databases', `${DATABASES}`], cwd);
  await ready;
  provide('redisPort', port);
  return async () => {
    await kill();
    rmSync(cwd, { recursive: true, force: true });
  };
}
