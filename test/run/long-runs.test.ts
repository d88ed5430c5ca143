import { existsSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createRng, runMatch } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { pluginThat } from '../support/bots.js';
import { folderWith, run, runJson, start, timeless } from '../support/cli.js';
import { eventually, startShell } from '../support/process.js';

const read = (folder, name) => readFileSync(join(folder, name), 'utf8');

test('Ctrl-C prints and saves the result so far, and the log has exactly its games', async () => {
  const cwd = folderWith();
  const { child, done } = start('--games 1e12 --json --out r.json --log games.jsonl', { cwd });
  await eventually(() => expect(read(cwd, 'games.jsonl')).not.toBe(''));
  child.kill('SIGINT');
  const { status, stdout, stderr } = await done;
  expect([status, stderr]).toEqual([130, 'Interrupted.\n']);
  expect(read(cwd, 'r.json')).toBe(stdout);
  const games = read(cwd, 'games.jsonl').split('\n').length - 1;
  expect(JSON.parse(stdout)).toMatchObject({ partial: true, games });
});

test('a run that is killed at random moments ends with the result and the log of one that is not @slow', async () => {
  // A pause that changes no move keeps the run going until it is killed, on any machine.
  const pause = 'if (process.env.SLOW) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);';
  const cwd = folderWith({ 'slow.ts': pluginThat(pause) });
  const match = '--a slow.ts --b random --games 8000';
  const line = `${match} --checkpoint run.json --log games.jsonl`;
  const savedDeals = () => JSON.parse(read(cwd, 'run.json')).run.state.begun?.deals ?? 0;
  const rng = createRng('kills');
  let deals = 0;
  for (const [at, signal] of ['SIGKILL', 'SIGINT', 'SIGKILL'].entries()) {
    const { child, done } = start(`${line} --threads ${at + 1}`, { cwd, env: { SLOW: '1' } });
    await eventually(() => expect(savedDeals()).toBeGreaterThan(deals));
    await sleep(100 + rng.below(500));
    child.kill(signal);
    expect((await done).status).toBe(signal === 'SIGINT' ? 130 : null);
    deals = savedDeals();
  }
  const { stdout, stderr } = await run(`${line} --json`, { cwd });
  expect(stderr).toContain('Going on from the checkpoint');
  const resumed = JSON.parse(stdout);
  const whole = await runJson(`${match} --seed ${resumed.seed} --in-process --log whole.jsonl`, { cwd });
  expect(JSON.stringify(timeless(resumed))).toBe(JSON.stringify(timeless(whole)));
  expect(read(cwd, 'games.jsonl') === read(cwd, 'whole.jsonl')).toBe(true);
});

describe('a checkpoint', () => {
  const edit = (path, from, to) => writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));

  async function finishedRun() {
    const folder = folderWith({
      'mine.ts': pluginThat('', "import './helper.js';"),
      'helper.ts': 'export const a = 1;',
    });
    const [plugin, helper, checkpoint, log] = ['mine.ts', 'helper.ts', 'run.json', 'games.jsonl'].map(
      (name) => join(folder, name),
    );
    const options = { players: [plugin, 'random'], games: 20, seed: '7', inProcess: true, checkpoint, log };
    return { options, helper, result: await runMatch(options) };
  }

  test('of a finished run gives its result again, and leaves its log whole', async () => {
    const { options, result } = await finishedRun();
    const log = readFileSync(options.log, 'utf8');
    expect(timeless(await runMatch(options))).toEqual(timeless(result));
    expect(readFileSync(options.log, 'utf8')).toBe(log);
  });

  test.each([0, 10, 3000])(
    'whose log was cut to %i bytes is kept, and its games are played again',
    async (bytes) => {
      const { options, result } = await finishedRun();
      const [log, checkpoint] = [options.log, options.checkpoint].map((path) => readFileSync(path, 'utf8'));
      truncateSync(options.log, bytes);
      const notes = new Set();
      const again = await runMatch({ ...options, onProgress: (step) => notes.add(...step.notes) });
      expect([timeless(again), readFileSync(options.log, 'utf8')]).toEqual([timeless(result), log]);
      expect([...notes]).toEqual([expect.stringMatching(/lacks games .* played again\. Kept the earlier/)]);
      expect(readFileSync(options.checkpoint.replace('run.json', 'run.old.json'), 'utf8')).toBe(checkpoint);
    },
  );

  test.each([
    ['is cut short', ({ checkpoint }) => truncateSync(checkpoint, 100), /damaged: it is not valid JSON/],
    ['was edited', ({ checkpoint }) => edit(checkpoint, '"deals":10', '"deals":11'), /checksum/],
    ['is another kind of file', ({ checkpoint }) => writeFileSync(checkpoint, '{}'), /other kind of file/],
    ['is too new', ({ checkpoint }) => edit(checkpoint, '"format":1', '"format":2'), /newer prsi-sim/],
    ['has another seed', () => ({ seed: '8' }), /--seed was 7 and is now 8/],
    ['has other rules', () => ({ preset: 'klein' }), /the rule aceCounter was true and is now false/],
    ['is of a longer run', () => ({ games: 10 }), /games was 20 and is now 10/],
    [
      'is from a changed plugin',
      (_, helper) => edit(helper, '1', '2'),
      /another run: \S*helper\.ts has changed/,
    ],
    ['has another log', ({ log }) => writeFileSync(log, '{"format":1,"seed":"8"'), /is not the one/],
    ['has lost its log', ({ log }) => rmSync(log), /log .* is missing/],
  ])('that %s is refused, and no file changes @cases', async (_, spoil, message) => {
    const { options, helper } = await finishedRun();
    const changes = spoil(options, helper);
    const files = () =>
      [options.checkpoint, options.log].map((path) => existsSync(path) && readFileSync(path, 'utf8'));
    const before = files();
    await expect(runMatch({ ...options, ...changes })).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
    expect(files()).toEqual(before);
  });
});

describe.skipIf(process.platform !== 'linux')('a full disk or a closed pipe gives one line', () => {
  test('for the log @slow', async () => {
    const { status, stderr } = await run('--log /dev/full');
    expect([status, stderr]).toEqual([
      1,
      'error: cannot write the log /dev/full: no space left on device.\n',
    ]);
  });

  test('for a result, which is still printed and saved elsewhere @slow', async () => {
    const cwd = folderWith();
    const line = 'ln -s /dev/full full.csv; prsi --games 20 --json --out full.csv --out r.json';
    const { status, stdout, stderr } = await startShell(line, { cwd }).done;
    expect([status, stderr]).toEqual([
      1,
      'error: cannot save the result to full.csv: no space left on device.\n',
    ]);
    expect(JSON.parse(stdout).games).toBe(20);
    expect(read(cwd, 'r.json')).toBe(stdout);
  });

  test('for a log that fills up part-way, and the run can go on @slow', async () => {
    const cwd = folderWith();
    const line = '--games 2000 --seed 7 --threads 1 --checkpoint run.json --log games.jsonl';
    const { status, stdout, stderr } = await startShell(`ulimit -f 200; prsi ${line}`, { cwd }).done;
    expect([status, stderr]).toEqual([1, 'error: cannot write the log games.jsonl: file too large.\n']);
    expect(stdout).toContain('Partial result');
    expect(statSync(join(cwd, 'games.jsonl')).size).toBeGreaterThan(0);
    expect(read(cwd, 'games.jsonl').endsWith('}\n')).toBe(true);
    await runJson(line, { cwd });
    const games = read(cwd, 'games.jsonl').trimEnd().split('\n');
    expect(games.map((game) => JSON.parse(game).game)).toEqual([...Array(2000).keys()]);
  });

  test('for standard output, and the result is still saved @slow', async () => {
    const cwd = folderWith();
    const { child, done } = start('--games 20 --out r.json', { cwd });
    child.stdout.destroy();
    const { status, stderr } = await done;
    expect([status, stderr]).toEqual([1, 'error: cannot write to standard output: broken pipe.\n']);
    expect(JSON.parse(read(cwd, 'r.json')).games).toBe(20);
  });
});
