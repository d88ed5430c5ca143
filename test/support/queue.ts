import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { runMatch } from 'prsi-sim';
import { expect, onTestFinished } from 'vitest';
import { folderWith, start, timeless } from './cli.js';
import { eventually } from './process.js';

/** A loopback port that nothing listens on. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A server of the test's own, which saves nothing. `admin` is a connection to it. */
export async function startRedis({ password, flags = [] } = {}) {
  const port = await freePort();
  const cwd = folderWith();
  const words = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', ...flags];
  let server: ChildProcess;
  const launch = async () => {
    server = spawn('redis-server', password ? [...words, '--requirepass', password] : words, { cwd });
    let output = '';
    server.stdout.on('data', (text) => {
      output += text;
    });
    await eventually(() => expect(output).toContain('Ready to accept connections'));
  };
  const kill = async () => {
    if (server.kill('SIGKILL')) await once(server, 'exit');
  };
  onTestFinished(kill);
  await launch();
  const admin = new Redis({ host: '127.0.0.1', port, password, retryStrategy: () => 50 });
  admin.on('error', () => {});
  onTestFinished(() => admin.disconnect());
  const jobs = () => admin.keys('bull:prsi-sim:batch-*');
  return {
    url: `redis://127.0.0.1:${port}`,
    admin,
    jobs,
    launch,
    kill,
    freeze: () => server.kill('SIGSTOP'),
  };
}

export const says = ({ output }, text) => eventually(() => expect(output.stderr).toContain(text));

/** A real worker process with one thread, once it is serving. */
export async function startWorker(url, flags = '', options = {}) {
  const worker = start(`worker --queue ${url} --threads 1 ${flags}`, options);
  await says(worker, 'Serving');
  return worker;
}

/** What a match gives with no queue. */
export const localMatch = async (options) => timeless(await runMatch({ ...options, inProcess: true }));

/** Plays at random. Where GATE is set, it sleeps from its third game on, until the file GATE.open exists. */
const GATED = `const fs = require('node:fs');
const gate = process.env.GATE;
let games = 0;
module.exports = { name: 'gated', create: ({ rng }) => ({
  newGame() {
    if (!gate || ++games < 3) return;
    if (games === 3) fs.writeFileSync(gate + '.reached', '');
    while (!fs.existsSync(gate + '.open')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  },
  choose(view) { const moves = view.legalMoves(); return moves[rng.below(moves.length)]; },
}) };`;

/** A match whose workers stop in the middle of a batch for as long as a test likes, on a machine of any speed. */
export async function gatedMatch(url) {
  const cwd = folderWith({ 'gated.cjs': GATED });
  const plugin = join(cwd, 'gated.cjs');
  const options = { players: [plugin, 'greedy'], games: 200, seed: '7', moveTimeout: 0 };
  let gates = 0;
  const worker = async ({ isGated = true } = {}) => {
    const gate = join(cwd, `gate-${gates++}`);
    return {
      ...(await startWorker(url, `--allow ${plugin}`, { env: isGated ? { GATE: gate } : {} })),
      midBatch: () => eventually(() => expect(existsSync(`${gate}.reached`)).toBe(true)),
      release: () => writeFileSync(`${gate}.open`, ''),
    };
  };
  const client = (flags = '--games 200') =>
    start(`--a ${plugin} --b greedy --seed 7 --move-timeout 0 --json --queue ${url} ${flags}`);
  const expected = await localMatch(options);
  const expectLocalResult = async ({ done }) => {
    const { status, stdout, stderr } = await done;
    expect(status, stderr).toBe(0);
    expect(timeless(JSON.parse(stdout))).toEqual(expected);
  };
  return { cwd, options, worker, client, expectLocalResult };
}
