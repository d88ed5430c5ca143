// What makes a bot, a command and a result portable. `.ci/windows` tries them with Windows' Node.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { split } from 'shlex';
import { describe, expect, test } from 'vitest';
import { hashFiles, hashStrategy } from '../../dist/src/host/plugins/hash.js';
import { parsePairs } from '../../dist/src/host/plugins/pairs.js';
import { commandSpec, parseCommand } from '../../dist/src/host/plugins/spec.js';
import { shellWords } from '../../dist/src/sim/command-line.js';
import { folderWith, lacks, ROOT, run, runJson, workIn } from '../support/cli.js';

const BOT = readFileSync(`${ROOT}examples/bot.py`, 'utf8');
const withCrlf = (text) => text.replaceAll('\n', '\r\n');
const sha256 = (content, encoding) => createHash('sha256').update(content, encoding).digest('hex');

test.each([
  ['handSize=5', 'handSize=5'],
  ['', '""'],
  ['./můj bot.ts', '"./můj bot.ts"'],
  ['a,b', '"a,b"'],
  ['a&b|c^d', '"a&b|c^d"'],
  ['say "a&b"', '"say ""a&b"""'],
  ['C:\\a b\\', '"C:\\a b\\\\"'],
  ['50%', '"50%"'],
  ['a%PATH%', '"a"%"PATH"%'],
  ['$(calc)', '$"(calc)"'],
  ['a\ncalc', '"a calc"'],
])('the word %j is %s on Windows', (word, written) => {
  expect(shellWords([word], true)).toBe(written);
  expect(split(shellWords([word], false))).toEqual([word]);
});

test.each([
  [String.raw`C:\bots\bot.exe`, [String.raw`C:\bots\bot.exe`]],
  [String.raw`"C:\my bots\bot.exe" \\host\share`, [String.raw`C:\my bots\bot.exe`, String.raw`\\host\share`]],
  [String.raw`'C:\my bots\bot.exe' "C:\data\"`, [String.raw`C:\my bots\bot.exe`, 'C:\\data\\']],
  [String.raw`"C:\O'Brien\bot" my\ file "a \"b\""`, [String.raw`C:\O'Brien\bot`, 'my file', 'a "b"']],
])('on Windows exec:%s keeps its backslashes, and its spec reads alike everywhere', (text, command) => {
  expect(parseCommand(text, true)).toEqual(command);
  for (const isWindows of [true, false])
    expect(parseCommand(commandSpec(command).slice(5), isWindows)).toEqual(command);
});

test('a pair may have a Python bot, or a drive', () => {
  expect(parsePairs('bots/a.py/greedy,C:/bots/a.ts/random')).toEqual([
    ['bots/a.py', 'greedy'],
    ['C:/bots/a.ts', 'random'],
  ]);
});

test.each(['bot.py', 'bot.rb', 'bot.bat', 'bot', 'data.json'])(
  'line ends are no part of the hash of %s',
  (name) => {
    workIn(folderWith({ [`lf/${name}`]: 'a\nb\n', [`crlf/${name}`]: 'a\r\nb\r\n' }));
    expect(hashFiles([`crlf/${name}`])).toBe(hashFiles([`lf/${name}`]));
    expect(hashFiles([`lf/${name}`])).toBe(sha256(sha256('a\nb\n'), 'hex'));
  },
);

test('every byte of a binary file counts', () => {
  workIn(folderWith({ a: '\0\n', b: '\0\r\n' }));
  expect(hashFiles(['a'])).not.toBe(hashFiles(['b']));
});

test("a batch file's hash covers the scripts that it runs", () => {
  workIn(folderWith({ 'x/go.bat': 'py "%~dp0a.py" lib\\b.py', 'x/a.py': '', 'lib/b.py': '' }));
  expect(Object.keys(hashStrategy(['x/go.bat']).scans)).toHaveLength(3);
});

describe.skipIf(lacks('python3'))('a Python file', () => {
  const MATCH = '--games 20 --seed 1 --threads 1';

  test('is run with Python, and stored without a word of this system', async () => {
    const cwd = folderWith({ 'my bots/bot.py': BOT });
    const named = await runJson(`--a '${cwd}/my bots/bot.py' ${MATCH} --out r.json --log g.jsonl`, { cwd });
    const started = await runJson(`--a "exec:python3 'my bots/bot.py'" ${MATCH}`, { cwd });
    const { wins, hash } = started.players[0];
    const spec = './my bots/bot.py';
    expect(named.players[0]).toMatchObject({ spec, command: ['python3', spec], wins, hash });
    expect((await runJson('replay r.json --game 3', { cwd })).warnings).toEqual([]);
    expect((await runJson(`advise '${spec}' g.jsonl --game 0 --turn 1`, { cwd })).player.spec).toBe(spec);
  });

  test('says what is missing', async () => {
    const cwd = folderWith({ 'bot.py': BOT });
    for (const [line, message] of [
      ['--a none.py', 'there is no strategy file none.py'],
      ['--a bot.py', 'Python is not installed'],
    ])
      expect(await run(line, { cwd, env: { PATH: cwd } })).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(message),
      });
  });

  test('with CRLF goes on from a checkpoint and a result that hashed its bytes as they were', async () => {
    const cwd = workIn(folderWith({ 'bot.py': withCrlf(BOT) }));
    const line = '--a "exec:python3 bot.py" --seed 1 --threads 1 --checkpoint c --out r.json';
    await runJson(`${line} --games 20`, { cwd });
    const [digest, rawDigest] = [BOT, withCrlf(BOT)].map((text) => sha256(text));
    const rawIn = (file) =>
      readFileSync(file, 'utf8')
        .replaceAll(digest, rawDigest)
        .replaceAll(sha256(digest, 'hex'), sha256(rawDigest, 'hex'));
    const saved = JSON.parse(rawIn('c'));
    expect(saved.run.state.reads).toEqual({ './bot.py': rawDigest });
    writeFileSync('c', JSON.stringify({ ...saved, sha256: sha256(JSON.stringify(saved.run)) }));
    writeFileSync('r.json', rawIn('r.json'));
    expect((await runJson('replay r.json --game 3', { cwd })).warnings).toEqual([]);
    expect((await run(`${line} --games 40`, { cwd })).stderr).toContain('which has 20 games');
    writeFileSync('bot.py', withCrlf(`${BOT}# edited\n`));
    expect((await run(`${line} --games 60`, { cwd })).stderr).toContain('bot.py has changed');
  });
});
