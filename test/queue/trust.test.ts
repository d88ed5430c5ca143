import { randomUUID } from 'node:crypto';
import { appendFileSync, cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { Queue, Worker } from 'bullmq';
import { resolveRules, runMatch } from 'prsi-sim';
import { describe, expect, onTestFinished, test } from 'vitest';
import { QueueClient } from '../../dist/src/run/queue/client.js';
import { takeRefusals } from '../../dist/src/run/queue/refusals.js';
import { engineSignature } from '../../dist/src/run/queue/signature.js';
import { batchPlayer } from '../support/batch.js';
import { botThat, picking, pluginThat, quickPlugin } from '../support/bots.js';
import { folderWith, lacks, ROOT, runJson, start, timeless } from '../support/cli.js';
import { eventually } from '../support/process.js';
import { gatedMatch, openDatabase, says, serve, startWorker } from '../support/queue.js';

const PLUGIN = pluginThat('', "import './helper.js';");
const WEIGHTS = readFileSync(join(ROOT, 'dist/strategies/champion/general.weights'));

describe.skipIf(lacks('redis-server'))('a worker', () => {
  test('runs the plugins, weights and bots that it allows, wherever it keeps them', async () => {
    const { url } = await openDatabase();
    const theirs = { 'x/p.ts': PLUGIN, 'x/helper.ts': '', 'x/b.cjs': botThat(''), 'x/w.weights': WEIGHTS };
    const allowed = '--allow x/p.ts --allow x/w.weights --allow "exec:node x/b.cjs"';
    const home = folderWith(theirs);
    await startWorker(url, allowed, { cwd: home });
    const cwd = folderWith({
      'mine.ts': PLUGIN,
      'helper.ts': '',
      'bot.cjs': botThat(''),
      'my.weights': WEIGHTS,
    });
    const line =
      '--a mine.ts --b "exec:node bot.cjs" --c champion:weights=my.weights,search=0 --games 12 --seed 7';
    const queued = await runJson(`${line} --queue ${url}`, { cwd });
    expect(existsSync(join(home, 'pids'))).toBe(true);
    expect(timeless(queued)).toEqual(timeless(await runJson(`${line} --threads 1`, { cwd })));
  });

  test.skipIf(lacks('python3'))(
    'runs an allowed Python file for a client that has it with CRLF',
    async () => {
      const { url } = await openDatabase();
      const bot = readFileSync(join(ROOT, 'examples/bot.py'), 'utf8');
      await startWorker(url, '--allow x/b.py', { cwd: folderWith({ 'x/b.py': bot }) });
      const cwd = folderWith({ 'bot.py': bot.replaceAll('\n', '\r\n') });
      const line = '--a bot.py --games 12 --seed 7';
      const queued = await runJson(`${line} --queue ${url}`, { cwd });
      expect(timeless(queued)).toEqual(timeless(await runJson(`${line} --threads 1`, { cwd })));
    },
  );

  test("refuses a plugin whose option's default names a file that differs", async () => {
    const { url } = await openDatabase();
    const bot = quickPlugin().replace('create:', "options: { book: { default: 'book' } }, create:");
    const [home, same, other] = ['a', 'a', 'b'].map((book) => folderWith({ 'bot.cjs': bot, book }));
    await startWorker(url, '--allow bot.cjs', { cwd: home });
    const line = `--a bot.cjs --games 2 --queue ${url}`;
    expect((await runJson(line, { cwd: same })).warnings).toBeUndefined();
    const { stderr } = await start(line, { cwd: other }).done;
    expect(stderr).toContain('does not have the file of its option book');
  });

  test('whose bot plays differently, in a way that no hash sees, stops the run', async () => {
    const { url } = await openDatabase();
    const bot = join(folderWith({ 'bot.cjs': quickPlugin(picking('+(process.env.PICK ?? 0)')) }), 'bot.cjs');
    await startWorker(url, `--allow ${bot}`, { env: { PICK: '-1' } });
    await expect(runMatch({ players: [bot, 'greedy'], seed: '7', queue: url })).rejects.toThrow(
      `mine plays differently on the worker on ${hostname()}`,
    );
  });

  test('refuses all else, with a reason for the client and one line for its owner', async () => {
    const { url } = await openDatabase();
    const home = folderWith({ 'mine.ts': PLUGIN, 'helper.ts': '' });
    const worker = await startWorker(url, '--allow mine.ts', { cwd: home });
    const cwd = folderWith({
      'same/mine.ts': PLUGIN,
      'same/helper.ts': '',
      'mine.ts': PLUGIN,
      'helper.ts': '// another version',
      'bot.cjs': botThat(''),
      'my.weights': WEIGHTS,
    });
    appendFileSync(join(home, 'helper.ts'), '// edited');
    const cases = [
      [join(cwd, 'mine.ts'), /cannot run \S+mine.ts: the worker on .* does not have it.* --allow/],
      [`exec:node ${join(cwd, 'bot.cjs')}`, /cannot run exec:node .* does not have it/],
      [`champion:weights=${join(cwd, 'my.weights')}`, /does not have the file of its option weights/],
      ['champion:weights=helper.ts', /accepts only text for its option weights/],
      [join(cwd, 'same/mine.ts'), /changed after it started/],
    ];
    for (const [player, message] of cases)
      await expect(runMatch({ players: [player, 'greedy'], queue: url })).rejects.toThrow(message);
    await says(worker, 'Restart the worker');
    const [, , ...lines] = worker.output.stderr.trimEnd().split('\n');
    expect(lines).toHaveLength(cases.length);
    expect(lines[0]).toMatch(
      /^Refused the plugin or bot with hash [\da-f]{12}: this worker does not have it/,
    );
    expect(lines[2]).toMatch(/^Refused the built-in champion: this worker does not have the file/);
  });

  test('leaves a job that it cannot play to the others, until none is left who can', async () => {
    const redis = await openDatabase();
    const { worker, client, expectLocalResult } = await gatedMatch(redis.url);
    const [able] = await Promise.all([worker(), serve(redis)]);
    const [running, endless] = [client(), client('--games 1e10')];
    await Promise.all([able.midBatch(), says(running, 'Other workers must play')]);
    // The refused jobs do not keep it from those behind them.
    expect((await runMatch({ players: ['greedy', 'random'], games: 20, queue: redis.url })).games).toBe(20);
    able.release();
    await expectLocalResult(running);
    expect(running.output.stderr.match(/does not have it/g)).toHaveLength(1);
    able.child.kill('SIGTERM');
    const { status, stderr } = await endless.done;
    expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot run \S+gated.cjs: the worker on/)]);
  });

  test('is named in each outcome', async () => {
    const redis = await openDatabase();
    await serve(redis);
    const client = await QueueClient.connect(redis.url);
    onTestFinished(() => client.close());
    const greedy = { strategy: 'greedy', spec: 'greedy', options: {} };
    const batch = { rules: resolveRules({}), lineup: [greedy, greedy], seed: '7', from: 0, to: 1 };
    const { worker } = await client.run({
      ...batch,
      onFault: 'stop',
      moveTimeout: 10,
      log: false,
      kernel: true,
    });
    expect(worker).toEqual({
      id: (await redis.admin.smembers('bull:prsi-sim:workers'))[0],
      host: hostname(),
    });
  });

  test('with another engine plays nothing', async () => {
    const redis = await openDatabase();
    const { url } = redis;
    const copy = folderWith();
    for (const name of ['package.json', 'dist/src', 'dist/strategies'])
      cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
    appendFileSync(join(copy, 'dist/src/engine/rules.js'), '// another version');
    const cli = join(copy, 'dist/src/cli/main.js');
    await says(start(`worker --queue ${url} --threads 1`, { cli }), 'Serving');
    const error = await runMatch({ players: ['greedy', 'random'], queue: url }).catch((thrown) => thrown);
    expect(error.message).toMatch(/has engine signature \w+, not \w+\. Install the same version/);
    expect(error.partial).toBeUndefined();
    await serve(redis);
    expect((await runMatch({ players: ['greedy', 'random'], games: 40, queue: url })).games).toBe(40);
  });

  test('refuses malformed jobs, and goes on serving', async () => {
    const redis = await openDatabase();
    const { admin } = redis;
    await serve(redis);
    const queue = new Queue('prsi-sim', { connection: admin });
    onTestFinished(() => queue.close());
    const client = randomUUID();
    await admin.set(`prsi-sim:client:${client}`, '');
    const greedy = { source: { builtIn: 'greedy' }, options: {} };
    const good = {
      ...{ client, signature: engineSignature(), rules: resolveRules({}), lineup: [greedy, greedy] },
      ...{ seed: '7', from: 0, to: 1, onFault: 'stop', moveTimeout: 10, log: false, kernel: true },
    };
    const against = (changes) => ({ ...good, lineup: [greedy, { ...greedy, ...changes }] });
    const replyTo = async (data) => {
      const { id } = await queue.add('batch', data);
      await eventually(async () => expect(await queue.getJobState(id)).toBe('completed'));
      return (await queue.getJob(id)).returnvalue;
    };
    const refusalOf = async (data) => {
      const job = await queue.add('batch', data);
      const notes = [];
      await eventually(async () => {
        notes.push(...(await takeRefusals(admin, client)).filter((one) => one.job === job.id));
        expect(notes).not.toEqual([]);
      });
      return notes[0].rejection.refusal;
    };
    const { id } = await queue.add('batch', 'text');
    await eventually(async () => expect(await queue.getJob(id)).toBeUndefined());
    for (const [data, reason] of [
      [{ ...good, seed: 7 }, /invalid: seed: Invalid type/],
      [{ ...good, to: 1e9 }, /not a range of deals/],
      [{ ...good, rules: { ...good.rules, handSize: 99 } }, /handSize/],
      [{ ...good, lineup: [greedy, greedy, greedy] }, /does not fill the table/],
      [against({ file: './mine.ts' }), /lineup\.1\.file: Invalid key/],
      [against({ command: ['node', 'bot.cjs'] }), /lineup\.1\.command: Invalid key/],
      [against({ source: { builtIn: '../src/index' } }), /does not have it/],
      [against({ options: { constructor: 1 } }), /knows no option/],
      [against({ source: { builtIn: 'mcts' }, options: { iterations: -1 } }), /iterations/],
    ])
      expect(await refusalOf(data)).toMatch(reason);
    expect((await replyTo(good)).outcome.tally.deals).toBe(1);
  });
});

test.skipIf(lacks('redis-server'))('a client refuses malformed tallies', async () => {
  const { url, admin } = await openDatabase();
  const play = await batchPlayer(['greedy', 'random']);
  let spoil = () => {};
  const answer = async ({ data: { from, to, signature } }) => {
    const reply = { signature, outcome: play(from, to), worker: { id: 'a', host: 'b' } };
    return spoil(reply, reply.outcome.tally) ?? reply;
  };
  const connection = admin.duplicate({ maxRetriesPerRequest: null }).on('error', () => {});
  const worker = new Worker('prsi-sim', answer, { connection }).on('error', () => {});
  onTestFinished(() => worker.close(true).then(() => connection.disconnect()));
  const match = (change) => {
    spoil = change;
    return runMatch({ players: ['greedy', 'random'], games: 2, queue: url });
  };
  expect((await match(() => {})).games).toBe(2);
  for (const change of [
    () => 'text',
    (reply) => ({ ...reply, signature: 'another' }),
    (_, tally) => void tally.deals++,
    (_, tally) => void tally.wins[0]++,
    (_, tally) => void tally.wins.push(0),
    (_, tally) => void Object.assign(tally, { choices: -1 }),
    ({ outcome }) => void Object.assign(outcome, { log: 'not asked for\n' }),
  ])
    await expect(match(change)).rejects.toThrow(/does not fit its batch/);
  const crash = () => {
    throw new Error('broken');
  };
  await expect(match(crash)).rejects.toThrow('a batch failed on every worker that tried it: broken');
});
