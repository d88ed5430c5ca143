import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as prsi from 'prsi-sim';
import { parse } from 'valibot';
import { describe, expect, test } from 'vitest';
import { fits, wireJob, wireReply } from '../../dist/src/run/queue/wire.js';
import { anyRules } from '../support/arbitraries.js';
import { batchPlayer } from '../support/batch.js';
import { pluginThat } from '../support/bots.js';
import { folderWith, lacks, run, runJson, timeless } from '../support/cli.js';
import { anySeries, forAll } from '../support/kernel.js';
import { eventually } from '../support/process.js';
import { localMatch, openDatabase, serve } from '../support/queue.js';

describe.skipIf(lacks('redis-server'))('the queue gives the local result', () => {
  test('of every kind of experiment, to several clients at once', async () => {
    const redis = await openDatabase();
    const { url, jobs } = redis;
    await serve(redis, { workers: 2 });
    const players = ['greedy', 'random'];
    const three = [...players, 'krejca'];
    const tuning = 'tune rules --aim "20 to 30 turns" --vary handSize=3..4 --games 4000 --write rules.toml';
    const all = (where, flags, cwd) => {
      const common = { seed: '7', ...where };
      const logged = (name) => ({ ...common, players: three, log: join(cwd, name) });
      return Promise.all([
        prsi.runMatch({ ...logged('games.jsonl'), rules: { finish: 'places' }, games: 600 }),
        prsi.runMatch({ ...common, players, sprt: true }),
        prsi.runTournament({ ...common, players: ['random', 'ace-first', 'greedy'], games: 100 }),
        prsi.runSweep({ ...common, players, vary: { handSize: '3..4' }, games: 100 }),
        prsi.runSeries({ ...logged('series.jsonl'), series: 'loser-more', count: 6 }),
        prsi.runSeries({ ...common, players, preset: 'faraon', series: 'points', values: 'O=20', count: 6 }),
        prsi.runSweep({ ...common, pairs: 'greedy/random,krejca/random', vary: { preset: '' }, games: 20 }),
        prsi.runReview({ ...common, players, judge: 'mc:playouts=2', games: 100 }),
        prsi.tuneStrategy({ ...common, strategy: 'random', vary: { pass: '' }, games: 4000 }),
        // Only the command writes the rule file.
        runJson(`${tuning} --seed 7 ${flags}`, { cwd }),
      ]);
    };
    const [here, there] = [folderWith(), folderWith()];
    const queued = await all({ queue: url }, `--queue ${url}`, there);
    expect(timeless(queued)).toEqual(timeless(await all({ inProcess: true }, '--in-process', here)));
    for (const { timing } of queued) expect(timing.threads).toBe(2);
    for (const name of ['games.jsonl', 'series.jsonl', 'rules.toml'])
      expect(readFileSync(join(there, name), 'utf8')).toBe(readFileSync(join(here, name), 'utf8'));
    expect(await jobs()).toEqual([]);
  });

  test('of a run that was begun on threads', async () => {
    const redis = await openDatabase();
    const { url } = redis;
    const folder = folderWith();
    const [checkpoint, log, wholeLog] = ['run.json', 'a.jsonl', 'b.jsonl'].map((name) => join(folder, name));
    const match = { players: ['greedy', 'random'], games: 2000, seed: '7' };
    const stop = new AbortController();
    const onProgress = ({ games }) => games > 0 && stop.abort();
    const { partial } = await prsi
      .runMatch({ ...match, checkpoint, log, threads: 1, signal: stop.signal, onProgress })
      .catch((error) => error);
    expect(partial.games).toBeLessThan(2000);

    const stopWorker = await serve(redis);
    const resumed = new Set();
    const onQueue = { ...match, checkpoint, log, queue: url, onProgress: (at) => resumed.add(at.resumed) };
    const expected = await localMatch({ ...match, log: wholeLog });
    expect(timeless(await prsi.runMatch(onQueue))).toEqual(expected);
    expect([...resumed]).toEqual([partial.games]);
    expect(readFileSync(log, 'utf8') === readFileSync(wholeLog, 'utf8')).toBe(true);

    await stopWorker();
    const again = await prsi.runMatch(onQueue);
    expect([timeless(again), again.timing.threads]).toEqual([expected, 1]);
  });

  test('of a faulty strategy, whether it stops the run or forfeits', async () => {
    const redis = await openDatabase();
    const { url, jobs } = redis;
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
    await serve(redis, { allow: Object.keys(deeds).map(file) });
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
    await eventually(async () => expect(await jobs()).toEqual([]));
  });
});

test('every honest tally passes the checks on arrival', async () => {
  const anyMode = fc.constantFrom(undefined, 'winner-fewer', 'loser-more');
  const property = fc.asyncProperty(anyRules, anyMode, fc.boolean(), async (chosen, mode, log) => {
    const rules = mode === 'loser-more' ? { ...chosen, finish: 'places' } : chosen;
    const extra = { log, measure: true, series: mode && { mode, maxGames: 12 } };
    const outcome = (await batchPlayer(Array(rules.players).fill('random'), rules, extra))(3, 5);
    const worker = { id: '1', host: 'here' };
    const reply = parse(wireReply, JSON.parse(JSON.stringify({ signature: '', outcome, worker })));
    expect(fits({ from: 3, to: 5, rules, ...extra }, reply.outcome)).toBe(true);
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

test('a job carries any series unchanged', () => {
  const { series } = wireJob.pipe[0].entries;
  forAll(anySeries, 30, (format) => {
    const sent = JSON.parse(JSON.stringify(format));
    expect(parse(series, sent)).toEqual(sent);
  });
});

test('bullmq and ioredis are loaded only for a queue @slow', async () => {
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
