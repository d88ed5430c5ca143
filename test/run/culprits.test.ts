// A message names who, or what, is the cause.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { runMatch, runSeries, runSweep, runTournament } from 'prsi-sim';
import greedy from 'prsi-sim/strategies/greedy';
import { describe, expect, onTestFinished, test } from 'vitest';
import { botThat, picking, pythonBot, quickPlugin } from '../support/bots.js';
import { abortAt, folderWith, lacks, run, workIn } from '../support/cli.js';

const MATCH = { games: 100, seed: '7', inProcess: true };
const hasNoPython = lacks('python3');
const messageOf = (experiment, options) =>
  experiment({ ...MATCH, ...options }).then(
    () => 'no error',
    ({ message }) => message,
  );

test.each(['greedy', 'GREEDY', 'Ace_First', 'mcts:iterations=5', 'human', 'Self', 'past', 'exec:bot'])(
  'a plugin that calls itself %s is shown by its file',
  async (name) => {
    workIn(folderWith({ 'own.cjs': quickPlugin('', '', name) }));
    const { standings } = await runTournament({ ...MATCH, players: ['own.cjs', 'random', 'krejca'] });
    expect(standings.map(({ label }) => label).sort()).toEqual(['./own.cjs', 'krejca', 'random']);
  },
);

test("an object is marked if it only has a built-in's name", async () => {
  const { players } = await runMatch({ ...MATCH, players: [{ ...greedy }, greedy] });
  expect(players.map(({ label }) => label)).toEqual(['your greedy', 'greedy']);
});

describe('of two bots', () => {
  const options = { ...MATCH, players: ['calm.cjs', 'other.cjs'], checkpoint: 'run.json' };
  const calm = quickPlugin(picking(0), '', 'calm');

  test('only the one that calls Math.random does not repeat itself', async () => {
    workIn(
      folderWith({
        'calm.cjs': calm,
        'other.cjs': quickPlugin(picking('-(Math.random() < 0.5)'), '', 'greedy'),
      }),
    );
    await abortAt(60, runMatch, options);
    expect((await runMatch(options)).warnings).toEqual([
      expect.stringMatching(/^\.\/other\.cjs does not repeat itself/),
    ]);
  });

  test('only the one that has changed unseen stops a checkpoint', async () => {
    workIn(
      folderWith({
        'calm.cjs': calm,
        'other.cjs': quickPlugin(picking('+(process.env.PICK ?? 0)'), '', 'other'),
      }),
    );
    await abortAt(60, runMatch, options);
    process.env.PICK = '-1';
    onTestFinished(() => void delete process.env.PICK);
    expect(await messageOf(runMatch, options)).toContain(
      'another run: other now plays its first deals differently',
    );
  });

  test.skipIf(hasNoPython)('only the one that changes during a sweep stops it', async () => {
    workIn(folderWith({ 'calm.cjs': calm, 'bot.py': pythonBot('int(open("index").read())'), index: '0' }));
    const onProgress = ({ games }) => games === 8 && writeFileSync('index', '-1');
    const players = ['calm.cjs', 'exec:python3 -S bot.py'];
    expect(await messageOf(runSweep, { players, vary: { handSize: [4, 5] }, games: 32, onProgress })).toMatch(
      /^exec:python3 -S bot\.py plays its first deals differently/,
    );
  });
});

describe('a refused checkpoint', () => {
  const players = ['greedy', 'random'];
  const vary = { handSize: [3, 4] };

  test.each([
    [
      runMatch,
      {},
      { players: ['greedy', 'krejca'] },
      'the lineup was greedy, random and is now greedy, krejca',
    ],
    [
      runMatch,
      {},
      { players: ['greedy', 'random:pass=true'] },
      'the lineup was greedy, random and is now greedy, random:pass=true',
    ],
    [runMatch, {}, { onFault: 'forfeit' }, '--on-fault was stop and is now forfeit'],
    [runMatch, {}, { log: 'games.jsonl' }, '--log was not given and is now given'],
    [runMatch, { sprt: { elo1: 5 } }, { sprt: { elo1: 9 } }, '--elo1 was 5 and is now 9'],
    [runTournament, {}, { games: 10 }, '--games was 100 and is now 10'],
    [runSweep, { vary }, { vary: { handSize: [3, 5] } }, '--vary handSize was 3, 4 and is now 3, 5'],
    [
      runSeries,
      { games: undefined, series: 'loser-more', count: 4, maxGames: 9 },
      { maxGames: 8 },
      '--max-games was 9 and is now 8',
    ],
  ])('speaks in flags (%#)', async (experiment, first, changes, reason) => {
    workIn(folderWith());
    const options = { ...MATCH, players, checkpoint: 'run.json', ...first };
    await experiment(options);
    expect(await messageOf(experiment, { ...options, ...changes })).toBe(
      `the checkpoint run.json is from another run: ${reason}. Repeat that run's flags, or name another file.`,
    );
  });

  test('names the command that saved it, or the file that was edited', async () => {
    workIn(folderWith({ 'bot.cjs': quickPlugin() }));
    const options = { ...MATCH, players: ['greedy', 'bot.cjs'], vary, checkpoint: 'run.json' };
    await runSweep(options);
    expect(await messageOf(runMatch, { ...options, vary: undefined })).toContain(
      ': it was saved by prsi-sim sweep.',
    );
    writeFileSync('bot.cjs', quickPlugin('', '', 'renamed'));
    expect(await messageOf(runSweep, options)).toContain('another run: ./bot.cjs has changed. Undo');
  });
});

describe.skipIf(process.platform === 'win32')('an external bot', () => {
  test.each([
    ['#!/bin/sh\r\n', /carriage return/],
    ['#!/usr/bin/env node\r\n', /carriage return/],
    ['\ufeff#!/usr/bin/env node\n', /byte-order mark/],
    ['#!/no/such/python\n', /names \/no\/such\/python, which does not exist/],
    ['#!/usr/bin/env no-such-python\n', /names no-such-python, which is not on the PATH/],
    ['#!/bin/sh\n', /not executable/, 0o644],
  ])('that starts with %j is told why it cannot @cases', async (line, cause, mode = 0o755) => {
    workIn(folderWith({ bot: line }));
    chmodSync('bot', mode);
    expect(await messageOf(runMatch, { players: ['exec:./bot', 'greedy'] })).toMatch(cause);
  });

  test.skipIf(hasNoPython).each([
    [
      'is a little slow',
      (bot) => bot.replace('"move":\n', '"move":\n        time.sleep(0.35)\n'),
      /raise --move-timeout/,
    ],
    [
      'is very slow',
      (bot) => bot.replace('"move":\n', '"move":\n        time.sleep(30)\n'),
      /raise --move-timeout/,
    ],
    ['does not flush', (bot) => bot.replace('}), flush=True', '})'), /does it flush/],
  ])('that %s on its first move is told so', async (_, change, hint) => {
    workIn(folderWith({ 'bot.py': change(pythonBot(0, 'import time')) }));
    const message = await messageOf(runMatch, {
      players: ['exec:python3 -E bot.py', 'greedy'],
      moveTimeout: 0.2,
    });
    expect(message).toContain('over its first move');
    expect(message).toMatch(hint);
  });

  test.each([
    ['stderr', "['ignore', 'ignore', 2]", false, {}],
    ['stderr in its own session', "['ignore', 'ignore', 2]", true, {}],
    ['stdout in its own session', "['ignore', 1, 'ignore']", true, {}],
    ['both, without named pipes', "['ignore', 1, 2]", true, { TMPDIR: '/no/such/folder' }],
  ])('crashes although its helper holds %s @slow', async (_, stdio, detached, env) => {
    const helper = `const { pid } = require('node:child_process').spawn('sleep', ['60'], { stdio: ${stdio}, detached: ${detached} });
      if (${detached}) fs.appendFileSync('helpers', pid + ' ');`;
    const cwd = folderWith({ 'bot.cjs': botThat('process.exit(3);', helper), helpers: '' });
    const { stderr } = await run('--a "exec:node bot.cjs" --b greedy --seed 7 --threads 1', { cwd, env });
    for (const pid of readFileSync(`${cwd}/helpers`, 'utf8').match(/\d+/g) ?? []) process.kill(Number(pid));
    expect(stderr).toContain('exited with status 3');
  });
});

test('the description of search says whom it helps against', async () => {
  const { stdout } = await run('strategies --json');
  expect(stdout).toMatch(/plays like itself, and help against one\. Against greedy they do harm/);
});
