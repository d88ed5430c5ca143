import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { namesFor } from '../../dist/src/experiments/league/names.js';
import { gather } from '../../dist/src/host/league/gather.js';
import { picking, pythonBot, quickPlugin } from '../support/bots.js';
import { folderWith, lacks, workIn } from '../support/cli.js';
import { runHere } from '../support/here.js';
import { addVersion, labelsIn, league, leagueJson, leagueWith } from '../support/league.js';

async function winsOf(bot, flags = '') {
  const { status, stdout, stderr } = await runHere(
    `--a "${bot}" --b greedy --games 100 --seed 1 --json ${flags}`,
  );
  expect(status, stderr).toBe(0);
  const { players, turns } = JSON.parse(stdout);
  return [players[0].wins, turns.mean];
}

describe('a kept version plays the same without its original, and in a folder that has moved @slow', () => {
  const check = async (bot, files, flags = '') => {
    await leagueWith({ ...files, 'data/index.txt': '-1' });
    const before = await winsOf(bot);
    expect(await league(`add "${bot}" --name mine ${flags}`)).not.toContain('set aside');
    writeFileSync('data/index.txt', '0');
    expect(await winsOf(bot)).not.toEqual(before);
    expect(await winsOf('league:mine@1')).toEqual(before);
    for (const name of [...Object.keys(files), 'data']) rmSync(name, { recursive: true });
    mkdirSync('away');
    renameSync('league', 'away/moved');
    expect(await winsOf('league:Mine', '--league away/moved')).toEqual(before);
    expect(await winsOf('league:away/moved/mine@1')).toEqual(before);
  };
  const reading = (path) => `Number(require('node:fs').readFileSync(${path}, 'utf8'))`;

  test('a plugin with a module, which reads from the working directory', () =>
    check('./a.cjs', {
      'a.cjs': quickPlugin(picking('index'), "const index = require('./lib/b.cjs');"),
      'lib/b.cjs': `module.exports = ${reading("'data/' + 'index' + '.txt'")};`,
    }));

  test('a plugin that reads in the middle of a game', () =>
    check('./a.cjs', {
      'a.cjs': quickPlugin(
        picking(`(index ??= ${reading("require('node:path').join('data', 'index.txt')")})`),
        'let index;',
      ),
    }));

  test('a plugin whose option names the file', () =>
    check('./a.cjs:from=data/index.txt', {
      'a.cjs': `module.exports = { name: 'a', options: { from: { default: '' } },
        create({ options }) { const index = options.from ? ${reading('options.from')} : 0; return { ${picking('index')} }; } };`,
    }));

  test.skipIf(lacks('python3'))('Python, with a module', () =>
    check('a.py', {
      'a.py': pythonBot('b.INDEX', 'import b'),
      'b.py': 'INDEX = int(open("data/index.txt").read())',
    }),
  );

  test.skipIf(lacks('python3'))('a command whose data only --with can name', () =>
    check(
      'exec:python3 a.py',
      { 'a.py': pythonBot('int(open("atad"[::-1] + "/index" + ".txt").read())') },
      '--with data',
    ),
  );
});

test('an unchanged bot is no new version, whatever its line ends @slow', async () => {
  await leagueWith({});
  expect(await addVersion('mine.cjs', quickPlugin())).toContain('Added mine@1');
  expect(await addVersion('mine.cjs', quickPlugin().replaceAll('\n', '\r\n'))).toContain('still mine@1');
});

test.skipIf(lacks('python3'))(
  'a file that a bot writes does not spoil the copy, and a change to it is a new version',
  async () => {
    await leagueWith({ 'mine.py': pythonBot(0, 'open("notes.txt", "a").write("x")'), 'notes.txt': '' });
    expect(await league('add mine.py')).toBe('Added mine@1: kept mine.py, notes.txt.\n');
    expect(await league('add mine.py')).toContain('still mine@1');
    writeFileSync('notes.txt', 'more');
    expect(await league('add mine.py')).toContain('Added mine@2');
    expect(labelsIn((await leagueJson('run')).standings)).toEqual(['mine@1', 'mine@2']);
  },
);

test('a string in a bot keeps no hidden file, and none from elsewhere', () => {
  const strings = "['.env', '.secrets/key', '../private.txt', 'league/seed', 'book.txt']";
  const files = ['private.txt', 'work/.env', 'work/.secrets/key', 'work/league/seed', 'work/book.txt'];
  const folder = folderWith({
    ...Object.fromEntries(files.map((name) => [name, ''])),
    'work/a.cjs': strings,
  });
  workIn(`${folder}/work`);
  expect(Object.keys(gather({ file: 'a.cjs', options: {} }, [], 'league').copy.files)).toEqual([
    'a.cjs',
    'book.txt',
  ]);
});

test('a copy does not lead back to its original', () => {
  const elsewhere = folderWith({ 'a.py': 'glob("data/*.txt")', 'data/1.txt': '', 'lib/b.py': '' });
  const gathered = (...command) => gather({ command, options: {} }, [], 'league');
  workIn(folderWith());
  expect(gathered('env', '-C', elsewhere, 'python3', 'a.py')).toMatchObject({
    copy: { command: ['env', '-C', '.', 'python3', 'a.py'], files: { 'data/1.txt': expect.any(String) } },
    tie: undefined,
  });
  expect(gathered('sh', '-c', `python3 ${elsewhere}/a.py`).copy.command[2]).toBe('python3 ./a.py');
  writeFileSync('run.sh', `#!/bin/sh\nexec python3 ${elsewhere}/a.py`);
  expect(gathered('./run.sh').tie).toBe(`${elsewhere}/a.py`);
  writeFileSync('c.py', `sys.path.insert(0, "${elsewhere}/lib"); open("/dev/null")`);
  expect(gathered('python3', 'c.py')).toMatchObject({ tie: undefined, outside: [`${elsewhere}/lib`] });
});

test('the newest version is one that can play, and its games replay from a league that has moved @slow', async () => {
  await leagueWith({});
  await addVersion('mine.cjs', quickPlugin());
  await addVersion('mine.cjs', '{{');
  await runHere('--a league:mine --b greedy --games 4 --out match.json');
  renameSync('league', 'moved');
  expect(await runHere('replay match.json --game 1 --league moved')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('mine@1'),
  });
});

test('a copy that was edited is not passed off as the version @slow', async () => {
  await leagueWith({});
  await addVersion('mine.cjs', quickPlugin());
  writeFileSync('league/bots/mine@1/mine.cjs', quickPlugin(picking(-1)));
  expect((await runHere('--a league:mine@1 --b greedy')).stderr).toContain(
    'has changed or gone since mine@1 was added',
  );
  expect((await leagueJson('run')).excluded[0].reason).toContain('has changed');
  writeFileSync('league/bots/mine@1/mine.cjs', quickPlugin());
  expect(labelsIn((await leagueJson('run')).standings)).toEqual(['mine@1']);
});

test('a built-in with options is kept under a name @slow', async () => {
  await leagueWith({});
  await league('add mcts:iterations=5 --name "Shallow One"');
  expect(await winsOf('league:shallow-one@1')).toEqual(await winsOf('mcts:iterations=5'));
  expect(await winsOf('league:shallow-one@1:iterations=9')).toEqual(await winsOf('mcts:iterations=9'));
});

test.each([
  ['add missing.ts', 'there is no strategy file'],
  ['add greedy', 'Give it a name with --name'],
  ['add krejca --name ../out', 'a name has up to'],
  ['add krejca --name Greedy', 'in every league already'],
  ['add krejca random --name two', 'one bot at a time'],
  ['run', 'there is no league'],
  ['show', 'there is no league'],
  ['new --league .', 'has other files'],
])('league %s is refused, and leaves nothing', async (line, message) => {
  workIn(folderWith({ 'notes.txt': 'mine' }));
  expect(await runHere(`league ${line}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync('league') || existsSync('seed')).toBe(false);
});

test("a report never takes the place of a league's file", async () => {
  await leagueWith({});
  const before = readFileSync('league/league.json', 'utf8');
  expect((await runHere('league show --out league/league.json')).status).toBe(2);
  expect((await runHere('league new')).status).toBe(2);
  expect(readFileSync('league/league.json', 'utf8')).toBe(before);
});

test.each([
  [['Šárka.PY'], [], ['šárka']],
  [['greedy.ts'], [], ['my-greedy']],
  [['alice/bot.py', 'bob/bot.py'], [], ['alice-bot', 'bob-bot']],
  [['s1/bot.py', 's2/bot.py'], [], ['s1-bot', 's2-bot']],
  [['bob/bot.py'], [['bot', 'alice/bot.py']], ['bob-bot']],
  [['alice/bot.py', 'bob/bot.py'], [['bot', 'alice/bot.py']], ['bot', 'bob-bot']],
  [['week2/dan.py'], [['dan', 'week1/dan.py']], ['dan']],
  [
    ['week2/alice/bot.py', 'week2/bob/bot.py'],
    [
      ['alice-bot', 'week1/alice/bot.py'],
      ['bob-bot', 'week1/bob/bot.py'],
    ],
    ['alice-bot', 'bob-bot'],
  ],
  [['dan.py', 'dan.ts'].map((file) => `bots/${file}`), [], ['bots-dan', 'bots-dan-2']],
  [['other.ts'], [['chosen', 'other.ts']], ['chosen']],
])('%j after %j are named %j', (sources, earlier, names) => {
  const home = folderWith(
    Object.fromEntries([...sources, ...earlier.map(([, source]) => source)].map((path) => [path, ''])),
  );
  const versions = earlier.map(([name, source]) => ({ name, source }));
  const together = sources.map((source) => ({ source, path: source }));
  expect(namesFor(together, versions, home)).toEqual(names);
});

test('two bots of one command are never versions of each other', () => {
  const together = ['s1/bot.py', 's2/bot.py'].map((source) => ({ source, path: source }));
  const versions = together.map(({ source }) => ({ name: 'bot', source }));
  expect(() => namesFor(together, versions, '.')).toThrow('would both be bot');
});
