import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as prsi from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { fits, wireReply } from '../../dist/src/run/queue/wire.js';
import { anyRules } from '../support/arbitraries.js';
import { batchPlayer } from '../support/batch.js';
import { pluginThat } from '../support/bots.js';
import { folderWith, lacks, run, runJson, timeless } from '../support/cli.js';
import { localMatch, startRedis, startWorker } from '../support/queue.js';

describe.skipIf(lacks('redis-server'))('the queue gives the local result', () => {
  test('of every kind of experiment, to several clients at once', async () => {
    const { url, jobs } = await startRedis();
    await Promise.all([startWorker(url), startWorker(url)]);
    const lines = [
      '--a greedy --b random --c krejca --rule finish=places --games 600 --log games.jsonl',
      '--a greedy --b random --sprt',
      'tournament random ace-first greedy --games 100',
      'sweep --a greedy --b random --vary handSize=3..4 --games 100',
      'series loser-more --a greedy --b random --c krejca --count 6 --log series.jsonl',
      'tune strategy random --vary pass --games 4000',
      'tune rules --aim "20 to 30 turns" --vary handSize=3..4 --games 4000 --write rules.toml',
    ];
    const [here, there] = [folderWith(), folderWith()];
    const all = (flags, cwd) =>
      Promise.all(lines.map((line) => runJson(`${line} --seed 7 ${flags}`, { cwd })));
    const queued = await all(`--queue ${url}`, there);
    expect(timeless(queued)).toEqual(timeless(await all('--in-process', here)));
    for (const { timing } of queued) expect(timing.threads).toBe(2);
    for (const name of ['games.jsonl', 'series.jsonl', 'rules.toml'])
      expect(readFileSync(join(there, name), 'utf8')).toBe(readFileSync(join(here, name), 'utf8'));
    expect(await jobs()).toEqual([]);
  });

  test('of a run that was begun on threads', async () => {
    const { url } = await startRedis();
    const folder = folderWith();
    const [checkpoint, log, wholeLog] = ['run.json', 'a.jsonl', 'b.jsonl'].map((name) => join(folder, name));
    const match = { players: ['greedy', 'random'], games: 2000, seed: '7' };
    const stop = new AbortController();
    const onProgress = ({ games }) => games > 0 && stop.abort();
    const { partial } = await prsi
      .runMatch({ ...match, checkpoint, log, threads: 1, signal: stop.signal, onProgress })
      .catch((error) => error);
    expect(partial.games).toBeLessThan(2000);

    const worker = await startWorker(url);
    const resumed = new Set();
    const onQueue = { ...match, checkpoint, log, queue: url, onProgress: (at) => resumed.add(at.resumed) };
    const expected = await localMatch({ ...match, log: wholeLog });
    expect(timeless(await prsi.runMatch(onQueue))).toEqual(expected);
    expect([...resumed]).toEqual([partial.games]);
    expect(readFileSync(log, 'utf8') === readFileSync(wholeLog, 'utf8')).toBe(true);

    worker.child.kill('SIGKILL');
    await worker.done;
    const again = await prsi.runMatch(onQueue);
    expect([timeless(again), again.timing.threads]).toEqual([expected, 1]);
  });

  test('of a faulty strategy, whether it stops the run or forfeits', async () => {
    const { url, jobs } = await startRedis();
    const deeds = {
      illegal: 'return 99;',
      throws: "throw new Error('x'.repeat(10_000));",
      exits: 'process.exit(3);',
      hangs: 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);',
    };
    const cwd = folderWith(
      Object.fromEntries(Object.entries(deeds).map(([name, deed]) => [`${name}.ts`, pluginThat(deed)])),
    );
    const file = (name) => join(cwd, `${name}.ts`);
    await startWorker(
      url,
      Object.keys(deeds)
        .map((name) => `--allow ${file(name)}`)
        .join(' '),
    );
    const both = (name, options) =>
      Promise.all(
        [{ threads: 1 }, { queue: url }].map((where) =>
          prsi
            .runMatch({ players: [file(name), 'greedy'], games: 40, seed: '7', ...options, ...where })
            .then(timeless, ({ name, message, partial }) => timeless({ name, message, partial })),
        ),
      );
    for (const name of Object.keys(deeds)) {
      const [local, queued] = await both(name, name === 'hangs' ? { moveTimeout: 2 } : {});
      expect(local.message).toContain('Replay:');
      expect(queued).toEqual(local);
    }
    const [local, queued] = await both('illegal', { onFault: 'forfeit' });
    expect(local).toMatchObject({ onFault: 'forfeit', games: 40 });
    expect(queued).toEqual(local);
    await expect.poll(async () => (await jobs()).length, { timeout: 60_000 }).toBe(0);
  });
});

test('every honest tally passes the checks on arrival', async () => {
  const anySeries = fc.constantFrom(undefined, 'winner-fewer', 'loser-more');
  const property = fc.asyncProperty(anyRules, anySeries, fc.boolean(), async (chosen, mode, log) => {
    const rules = mode === 'loser-more' ? { ...chosen, finish: 'places' } : chosen;
    const extra = { log, measure: true, series: mode && { mode, maxGames: 12 } };
    const outcome = (await batchPlayer(Array(rules.players).fill('random'), rules, extra))(3, 5);
    const reply = wireReply.parse(JSON.parse(JSON.stringify({ signature: '', outcome })));
    expect(fits({ from: 3, to: 5, rules, ...extra }, reply.outcome)).toBe(true);
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

test('bullmq and ioredis are loaded only for a queue', async () => {
  const hook = `export const resolve = (name, context, next) => {
    if (/^(bullmq|ioredis)/.test(name)) throw new Error('loaded ' + name);
    return next(name, context);
  };`;
  const cwd = folderWith({
    'hook.mjs': hook,
    'register.mjs': "(await import('node:module')).register('./hook.mjs', import.meta.url);",
  });
  const options = { cwd, env: { NODE_OPTIONS: '--import ./register.mjs' } };
  expect((await runJson('--games 2 --threads 1', options)).games).toBe(2);
  expect((await run('--games 2 --queue nonsense', options)).stderr).toMatch(/loaded (bullmq|ioredis)/);
});
