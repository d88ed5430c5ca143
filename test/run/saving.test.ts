// A file is replaced whole or not at all, on Windows too.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { replay, runMatch, runTournament } from 'prsi-sim';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { saveFile } from '../../dist/src/host/files/write.js';
import { gamesOf } from '../support/batch.js';
import { abortAt, contentsOf, folderWith, run, start, timeless, workIn } from '../support/cli.js';
import { runHere } from '../support/here.js';
import { eventually, startShell } from '../support/process.js';

const MATCH = { players: ['greedy', 'random'], games: 200, seed: '7' };

function inject(name, make) {
  const original = fs[name];
  const spy = vi.spyOn(fs, name).mockImplementation(make(original));
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}

const failure = (code) => Object.assign(new Error(code), { code });

describe.skipIf(process.platform !== 'linux')('past the limit on file size', () => {
  test.each([
    ['prsi --games 100 --out r.json', 'cannot save the result to r.json: file too large'],
    ['prsi --games 100 --checkpoint new.json', 'cannot save the checkpoint new.json: file too large'],
    ['prsi --games 100 --json > printed', 'cannot write to standard output: file too large'],
  ])('%s fails, and keeps the good file @slow', async (line, message) => {
    const cwd = folderWith({ 'r.json': 'good' });
    const { status, stderr } = await startShell(`ulimit -f 1; ${line}`, { cwd }).done;
    expect([status, stderr]).toEqual([1, `error: ${message}.\n`]);
    const { printed: _, ...files } = contentsOf(cwd);
    expect(files).toEqual({ 'r.json': 'good' });
  });
});

test('saving keeps a link and the permissions', async () => {
  workIn(folderWith({ real: 'old' }));
  fs.chmodSync('real', 0o664);
  fs.symlinkSync('real', 'link');
  await saveFile('it', 'link', 'new');
  expect([contentsOf(), fs.statSync('real').mode & 0o777]).toEqual([{ real: 'new' }, 0o664]);
});

describe('with the errors of Windows', () => {
  test.each(['EPERM', 'EACCES', 'EBUSY'])('a rename that meets %s is tried again', async (code) => {
    workIn(folderWith({ 'r.json': 'old' }));
    let calls = 0;
    inject('renameSync', (rename) => (from, to) => {
      if (++calls <= 3) throw failure(code);
      rename(from, to);
    });
    await saveFile('it', 'r.json', 'new');
    expect([calls, contentsOf()]).toEqual([4, { 'r.json': 'new' }]);
  });

  test('a log goes on, though a file that is open for appending cannot be truncated', async () => {
    workIn(folderWith());
    const appending = new Set();
    inject('openSync', (open) => (path, flags, mode) => {
      const file = open(path, flags, mode);
      appending[/a/.test(flags) ? 'add' : 'delete'](file);
      return file;
    });
    inject('ftruncateSync', (truncate) => (file, length) => {
      if (appending.has(file)) throw failure('EPERM');
      truncate(file, length);
    });
    const options = { ...MATCH, inProcess: true, checkpoint: 'run.json', log: 'resumed' };
    await abortAt(10, runMatch, options);
    fs.appendFileSync('resumed', '{"game":half');
    await runMatch(options);
    await runMatch({ ...MATCH, inProcess: true, log: 'fresh' });
    expect(contentsOf().resumed).toBe(contentsOf().fresh);
  });
});

test('a checkpoint never points past what the log has on the disk', async () => {
  workIn(folderWith());
  let synced = 0;
  inject('fsyncSync', (sync) => (file) => {
    if (fs.existsSync('log') && fs.fstatSync(file).ino === fs.statSync('log').ino)
      synced = fs.statSync('log').size;
    sync(file);
  });
  const marks = [];
  inject('renameSync', (rename) => (from, to) => {
    marks.push([JSON.parse(fs.readFileSync(from, 'utf8')).run.state.log.bytes, synced]);
    rename(from, to);
  });
  const onProgress = () => vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 2000);
  onTestFinished(() => vi.mocked(performance.now).mockRestore());
  await runMatch({ ...MATCH, inProcess: true, checkpoint: 'run.json', log: 'log', onProgress });
  expect(new Set(marks.map(([bytes]) => bytes)).size).toBeGreaterThan(2);
  expect(marks.filter(([bytes, onDisk]) => bytes > onDisk)).toEqual([]);
});

test('an earlier result is read whole only once before it is replaced', async () => {
  workIn(folderWith());
  await runHere('--games 2 --seed 1 --out r.json');
  const earlier = fs.readFileSync('r.json', 'utf8');
  const parse = vi.spyOn(JSON, 'parse');
  onTestFinished(() => parse.mockRestore());
  expect((await runHere('--games 4 --seed 2 --out r.json')).status).toBe(0);
  expect(parse.mock.calls.filter(([text]) => text === earlier)).toHaveLength(1);
  expect(Object.keys(contentsOf())).toEqual(['r.json']);
});

test('what a killed run with the same process id left behind blocks nothing', async () => {
  workIn(folderWith());
  const rename = fs.renameSync;
  let isKilled = true;
  inject('renameSync', () => (from, to) => isKilled || rename(from, to));
  await runHere('--games 2 --out r.json');
  expect(Object.keys(contentsOf())).toEqual([expect.stringMatching(/\.tmp$/)]);
  isKilled = false;
  expect((await runHere('--games 2 --out r.json')).status).toBe(0);
  expect(JSON.parse(contentsOf()['r.json']).games).toBe(2);
});

test('a result is saved while a full pipe holds up its printing @slow', async () => {
  const cwd = folderWith();
  const line =
    'prsi sweep --vary handSize=1..8 --vary greenKing --vary aceCounter --games 40 --json --out r.json';
  const wait = 'until [ -s r.json ]; do sleep 0.1; done; wc -c';
  const { stdout } = await startShell(`${line} | (${wait})`, { cwd }).done;
  expect([Number(stdout) > 65_536, contentsOf(cwd)['r.json'].length]).toEqual([true, Number(stdout)]);
});

test('a second run on a checkpoint is refused, and a killed one blocks nothing', async () => {
  const cwd = workIn(folderWith());
  const { child, done } = start('--games 1e12 --checkpoint run.json', { cwd });
  await eventually(() => expect(fs.existsSync('run.json')).toBe(true));
  const options = { players: MATCH.players, games: 1e12, checkpoint: join(cwd, 'run.json') };
  await expect(runMatch(options)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('another run'),
  });
  child.kill('SIGKILL');
  await done;
  expect(await abortAt(1, runMatch, options)).toMatchObject({
    name: 'AbortError',
    partial: { kind: 'match' },
  });
});

test('a log keeps a copy of any other kind of file, and spares a bot that a script wraps', async () => {
  workIn(
    folderWith({ 'notes.txt': 'mine', 'bot.py': 'pass', 'run.sh': 'exec python3 "$(dirname "$0")/bot.py"' }),
  );
  for (const bot of ['sh run.sh', "sh -c 'python3 bot.py'"])
    expect((await runHere(['--a', `exec:${bot}`, '--log', 'bot.py'])).stderr).toContain(
      'would overwrite bot.py',
    );
  expect((await runHere('--games 2 --log notes.txt')).stderr).toBe(
    'Kept the earlier notes.txt as notes.old.txt.\n',
  );
  expect((await runHere('--games 2 --log notes.txt')).stderr).toBe('');
  expect(contentsOf()['notes.old.txt']).toBe('mine');
});

test('play adds to its log, and each game replays under its own rules @slow', async () => {
  const cwd = workIn(folderWith());
  await run('play --against random --seed 1 --log g.jsonl', { cwd, input: '0\n' });
  fs.writeFileSync('g.jsonl', contentsOf()['g.jsonl'].trimEnd());
  await run('play --against greedy --against greedy --preset pub --seed 2 --log g.jsonl', {
    cwd,
    input: '0\n',
  });
  expect(gamesOf(contentsOf()['g.jsonl'])).toMatchObject([{ game: 0 }, { game: 1 }]);
  expect(await replay({ file: 'g.jsonl', game: 0 })).toMatchObject({ seed: '1', rules: { players: 2 } });
  expect(await replay({ file: 'g.jsonl', game: 1 })).toMatchObject({
    seed: '2',
    rules: { players: 3, recycle: 'flip' },
  });
});

test("a tournament's log has the games of its result, however it is run @slow", async () => {
  workIn(folderWith());
  const options = { ...MATCH, players: ['greedy', 'random', 'krejca'], games: 120, inProcess: true };
  const { partial } = await abortAt(150, runTournament, {
    ...options,
    checkpoint: 'run.json',
    log: 'resumed',
  });
  const logged = gamesOf(contentsOf().resumed);
  expect(partial.matches.map(({ games }) => games)).toEqual(
    [0, 1, 2].map((at) => logged.filter(({ match }) => match === at).length),
  );
  await runTournament({ ...options, checkpoint: 'run.json', log: 'resumed' });
  await runHere('tournament greedy random krejca --games 120 --seed 7 --threads 2 --log fresh --out r.json');
  expect(contentsOf().resumed).toBe(contentsOf().fresh);
  const [fromLog, fromResult] = await Promise.all(
    ['fresh', 'r.json'].map((file) => replay({ file, match: 2, game: 77, inProcess: true })),
  );
  expect(timeless(fromLog)).toMatchObject({ players: fromResult.players, games: fromResult.games });
  await expect(replay({ file: 'fresh', game: 0 })).rejects.toThrow('Pick a table with --match');
  await expect(replay({ file: 'fresh', game: 0, match: 3 })).rejects.toThrow('has no match 3');
});

test('results, logs, checkpoints and plugins are read in UTF-16, and JSON with comments', async () => {
  const plugin =
    "export default { name: 'žába', create: () => ({ choose: (view) => view.legalMoves()[0] }) };";
  workIn(folderWith({ 'bot.ts': plugin }));
  const options = { ...MATCH, players: ['./bot.ts', 'greedy'], inProcess: true };
  const result = await runMatch({ ...options, checkpoint: 'run.json' });
  await runMatch({ ...options, log: 'g.jsonl' });
  const { games } = await replay({ file: 'g.jsonl', game: 150 });
  fs.writeFileSync('r.json', `// Mine\n${JSON.stringify(result).replace(/}$/, ', }')}`);
  for (const name of ['bot.ts', 'run.json', 'g.jsonl', 'r.json'])
    fs.writeFileSync(name, `\ufeff${fs.readFileSync(name, 'utf8').replaceAll('\n', '\r\n')}`, 'utf16le');
  expect(timeless(await runMatch({ ...options, checkpoint: 'run.json' }))).toEqual(timeless(result));
  for (const file of ['g.jsonl', 'r.json'])
    expect(await replay({ file, game: 150, inProcess: true })).toMatchObject({ games, warnings: [] });
});
