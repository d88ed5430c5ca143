import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { runMatch, runWorker } from 'prsi-sim';
import { expect, inject, onTestFinished } from 'vitest';
import { folderWith, start, timeless } from './cli.js';
import { eventually } from './process.js';
import { DATABASES, freePort, spawnRedis } from './redis.js';

function connect(options) {
  const admin = new Redis({ host: '127.0.0.1', retryStrategy: () => 50, ...options });
  admin.on('error', () => {});
  onTestFinished(() => admin.disconnect());
  return { admin, jobs: () => admin.keys('bull:prsi-sim:batch-*') };
}

/** An empty database of the shared server. `admin` is a connection to it. */
export async function openDatabase() {
  const port = inject('redisPort');
  // Database 0 holds the count, because test files run in several processes.
  const db = 1 + ((await connect({ port }).admin.incr('opened')) % (DATABASES - 1));
  const { admin, jobs } = connect({ port, db });
  await admin.flushdb();
  return { url: `redis://127.0.0.1:${port}/${db}`, admin, jobs };
}

/** A server of the test's own, to configure or to lose. */
export async function startRedis({ password, flags = [] } = {}) {
  const port = await freePort();
  const cwd = folderWith();
  let server: ReturnType<typeof spawnRedis>;
  const launch = () => {
    server = spawnRedis(port, password ? [...flags, '--requirepass', password] : flags, cwd);
    return server.ready;
  };
  const kill = () => server.kill();
  onTestFinished(kill);
  await launch();
  return {
    url: `redis://127.0.0.1:${port}`,
    ...connect({ port, password }),
    launch,
    kill,
    freeze: () => server.child.kill('SIGSTOP'),
  };
}

/** Workers in this process, with one thread each, once they serve. Returns what stops them. */
export async function serve({ url }, { workers = 1, allow, news = [] } = {}) {
  const stopper = new AbortController();
  const onNews = (line) => news.push(line);
  const running = Promise.all(
    Array.from({ length: workers }, () =>
      runWorker({ queue: url, threads: 1, allow, signal: stopper.signal, onNews }),
    ),
  );
  const stop = async () => {
    stopper.abort();
    await running;
  };
  onTestFinished(stop);
  await Promise.race([
    eventually(() => expect(news.filter((line) => line.startsWith('Serving'))).toHaveLength(workers)),
    running,
  ]);
  return stop;
}

/** A match in this process. `told` gathers the troubles and warnings that it reports. */
export function watchedMatch(options) {
  const told = new Set();
  const onProgress = ({ queue }) => {
    for (const line of [queue?.trouble, ...(queue?.warnings ?? [])]) if (line) told.add(line);
  };
  const stopper = new AbortController();
  onTestFinished(() => stopper.abort());
  const result = runMatch({ ...options, onProgress, signal: stopper.signal }).then(timeless);
  result.catch(() => {});
  return { result, told, tells: (text) => eventually(() => expect([...told].join('\n')).toMatch(text)) };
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
  return { plugin, worker, client, expectLocalResult };
}
