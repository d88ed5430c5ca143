import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runMatch } from 'prsi-sim';
import { CLI, runNode, scratchFolder } from '../command.js';
import { type Server, startRedis, startWorker } from '../redis.js';
import type { Figure, Section } from '../section.js';

const GAMES = Number(process.env.BENCH_QUEUE_GAMES ?? 100_000);
const SLEEPING_THREADS = 32;
const BATCHES = 1200;
const BATCH_MILLISECONDS = 200;

/** A deal is two games, so each deal fills one batch of the usual length, and takes no core to do it. */
const SLEEPER = `module.exports = { name: 'sleeper', create: () => ({
  newGame() { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${BATCH_MILLISECONDS / 2}); },
  choose: (view) => view.legalMoves()[0],
}) };`;

/** Over the whole process, start-up included. */
function gamesPerSecond(games: number, ...flags: string[]): number {
  const match = `--a greedy --b mcts --seed 1 --json --games ${games}`.split(' ');
  return games / runNode([CLI, ...match, ...flags]).seconds;
}

async function speed({ url }: Server): Promise<Figure> {
  const stops = await Promise.all([1, 2].map(() => startWorker(url, '--threads', '1')));
  // A worker starts its thread with its first batch.
  gamesPerSecond(100, '--queue', url);
  const value = gamesPerSecond(GAMES, '--queue', url);
  await Promise.all(stops.map((stop) => stop()));
  const baseline = { name: 'two threads', value: gamesPerSecond(GAMES, '--threads', '2') };
  return { name: 'two workers', value, unit: 'games/s', baseline, target: '≥ 0.85' };
}

async function* costs(server: Server): AsyncGenerator<Figure> {
  const plugin = join(scratchFolder(), 'sleeper.cjs');
  writeFileSync(plugin, SLEEPER);
  const stop = await startWorker(server.url, '--threads', `${SLEEPING_THREADS}`, '--allow', plugin);
  // The first half starts the threads, and is not measured.
  let before: Promise<number[]> | undefined;
  let after: Promise<number[]> | undefined;
  const read = async (games: number): Promise<number[]> => {
    const { user, system } = process.cpuUsage();
    return [games / 2, 1000 * (await server.cpuSeconds()), (user + system) / 1000];
  };
  await runMatch({
    players: [plugin, 'greedy'],
    games: 4 * BATCHES,
    seed: '1',
    queue: server.url,
    moveTimeout: 0,
    onProgress({ games, total }): void {
      if (games >= 2 * BATCHES) before ??= read(games);
      if (games === total) after ??= read(games);
    },
  });
  const [first = [], last = []] = await Promise.all([before, after]);
  const [batches, ...spent] = last.map((value, at) => value - first[at]);
  await stop();
  for (const [at, part] of ['Redis', 'client'].entries()) {
    const value = spent[at] / batches;
    const batch = { name: "a batch's play", value: BATCH_MILLISECONDS };
    yield { name: `a batch, to ${part}`, value, unit: 'ms of CPU', baseline: batch };
    yield {
      name: `one ${part}, projected`,
      value: BATCH_MILLISECONDS / value,
      unit: 'cores',
      baseline: { name: 'the threads measured', value: SLEEPING_THREADS },
    };
  }
}

export default {
  title: `greedy against mcts, ${GAMES} games; then the cost of a batch (needs redis-server)`,
  isOptIn: true,
  async *measure() {
    const server = await startRedis();
    try {
      yield await speed(server);
      yield* costs(server);
    } finally {
      await server.stop();
    }
  },
} satisfies Section;
