import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';
import { botThat } from '../support/bots.js';
import { folderWith, lacks, ROOT, run, runJson, start, timeless, workIn } from '../support/cli.js';
import { eventually } from '../support/process.js';

const MATCH = '--a "exec:node bot.cjs" --b greedy --games 4 --seed 7 --threads 1';
/** As deaf as an endless loop, without taking a core. */
const HANG = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);';
const PLAYERS = ['exec:node bot.cjs', 'greedy'];
const read = (folder, name) => readFileSync(join(folder, name), 'utf8');
const pidsIn = (folder) => read(folder, 'pids').trim().split('\n');

/** A zombie has ended, and only waits to be collected. */
const expectAllGone = (folder) =>
  eventually(() => {
    const states = spawnSync('ps', ['-o', 'stat=', '-p', pidsIn(folder).join()], { encoding: 'utf8' }).stdout;
    expect(states).not.toMatch(/^\s*[^Z\s]/m);
  });

const replyWith = (moves) =>
  `return console.log([${moves}].map((move) => JSON.stringify({ move })).join('\\n'));`;
const FAULTS = [
  ['dies', "console.error('farewell'); process.exit(3);", 'exit', /^farewell\n.* exited with status 3/],
  ['hangs', HANG, 'timeout', /took longer than 1 s/],
  ['prints rubbish', "return console.log('hmm');", 'protocol', /printed "hmm" where a line like {"move":/],
  ['never ends its line', "return process.stdout.write('x'.repeat(70_000));", 'protocol', /more than 64 KB/],
  ['cheats', 'return reply({ move: view.top });', 'illegal-move', /made an illegal move: A[HLAB]/],
  ['replies twice', replyWith('legal[0], legal[0]'), 'protocol', /nothing had asked for: {"move":/],
  ['sends a stale reply first', replyWith('view.top, legal[0]'), 'protocol', /asked for: {"move":"A/],
  ['closes its output', `fs.closeSync(1); ${HANG}`, 'timeout', /took longer than 1 s/],
  ['prints only blank lines', "return setInterval(console.log, 5, '');", 'timeout', /took longer than 1 s/],
];

test.each(FAULTS)(
  'a bot that %s stops the run, or forfeits, and does not outlive it @slow',
  async (_, deed, kind, message) => {
    const cwd = workIn(folderWith({ 'bot.cjs': botThat(deed) }));
    const moveTimeout = kind === 'timeout' ? 1 : undefined;
    const line = moveTimeout ? `${MATCH} --move-timeout ${moveTimeout}` : MATCH;
    const [{ status, stderr }, { players }] = await Promise.all([
      run(line, { cwd }),
      runMatch({ players: PLAYERS, games: 4, seed: '7', threads: 1, moveTimeout, onFault: 'forfeit' }),
    ]);
    expect(stderr).toMatch(message);
    expect(stderr).toMatch(
      /strategy exec:node bot\.cjs .*Where: .*Position: .*Legal moves: .*replay --a 'exec:node bot\.cjs'/s,
    );
    expect(status).toBe(1);
    expect(Object.keys(players[0].faults)).toEqual([kind]);
    expect(players[1].wins).toBeGreaterThanOrEqual(players[0].faults[kind]);
    await expectAllGone(cwd);
  },
);

/** Without `mkfifo`, as on Windows, the bridge carries the talk. */
const WITHOUT_PIPES = { PATH: '' };
const FULL_MATCH = ['--a', `exec:'${process.execPath}' bot.cjs`, ...MATCH.split(' ').slice(3)];

test.each(FAULTS.slice(0, 6))(
  'without named pipes, a bot that %s gets the same report @cases @slow',
  async (_, deed, kind, message) => {
    const cwd = folderWith({ 'bot.cjs': botThat(deed) });
    const limit = kind === 'timeout' ? ['--move-timeout', '1'] : [];
    expect((await run([...FULL_MATCH, ...limit], { cwd, env: WITHOUT_PIPES })).stderr).toMatch(message);
    await expectAllGone(cwd);
  },
);

test('a bot is given named pipes where there are such, which leave no file, and plays the same games without @slow', async () => {
  const preamble = "fs.writeFileSync('is-pipe', String(fs.fstatSync(0).isFIFO()));";
  const cwd = folderWith({ 'bot.cjs': botThat('', preamble) });
  const TMPDIR = folderWith();
  const play = async (env) => {
    const { stdout } = await run([...FULL_MATCH, '--json'], { cwd, env: { TMPDIR, ...env } });
    return [read(cwd, 'is-pipe'), timeless(JSON.parse(stdout))];
  };
  const [isPipe, result] = await play({});
  expect(isPipe).toBe('true');
  expect(await play(WITHOUT_PIPES)).toEqual(['false', result]);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test('a reply counts if it comes in pieces, after the bot has been waited for, or just before its exit @slow', async () => {
  const deed = `const line = Buffer.from(JSON.stringify({ move: legal[0] === 'stand' ? 'stojím' : legal[0] }) + '\\r\\n');
    const cut = line.length - 6;
    fs.writeSync(1, line.subarray(0, cut));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
    return fs.writeSync(1, line.subarray(cut));`;
  const plain = await runJson(MATCH, { cwd: folderWith({ 'bot.cjs': botThat('') }) });
  const slow = await runJson(MATCH, { cwd: folderWith({ 'bot.cjs': botThat(deed) }) });
  expect(slow.turns).toEqual(plain.turns);
  const cwd = folderWith({ 'bot.cjs': botThat('reply({ move: legal[0] }); process.exit();') });
  const advice = await runJson('advise "exec:node bot.cjs" --hand "AL 9H" --top AH --opponents 2', { cwd });
  expect(advice.move).toMatch(/^(AL|9H)$/);
});

test.skipIf(process.platform !== 'linux')('passing bots leave no descriptor open @slow', async () => {
  workIn(folderWith({ 'bot.cjs': botThat('process.exit(3);') }));
  let most = 0;
  const onProgress = () => {
    most = Math.max(most, pipes().length);
  };
  const play = () =>
    runMatch({ players: PLAYERS, games: 4, seed: '7', inProcess: true, onFault: 'forfeit', onProgress });
  const pipes = () =>
    readdirSync('/proc/self/fd').filter((name) =>
      /\/(in|out) \(deleted\)$/.test(linkOf(`/proc/self/fd/${name}`)),
    );
  const linkOf = (path) => (existsSync(path) ? readlinkSync(path) : '');
  await play();
  expect(most).toBeGreaterThan(0);
  await eventually(() => expect(pipes()).toEqual([]));
});

test('a bot that ignores the end of its input is killed, and so is what it started @slow', async () => {
  const preamble = `const helper = require('node:child_process').spawn('sleep', ['100']);
    fs.appendFileSync('pids', helper.pid + '\\n');
    setTimeout(() => {}, 100_000);`;
  const cwd = folderWith({ 'bot.cjs': botThat('', preamble) });
  await runJson(MATCH, { cwd });
  // One bot and its helper for each seat.
  expect(pidsIn(cwd)).toHaveLength(4);
  await expectAllGone(cwd);
});

test.each([
  ['SIGINT', "fs.writeFileSync('busy', ''); for (;;);", 130],
  ['SIGKILL', "return fs.writeFileSync('busy', '');", null],
])('%s in the middle of a move leaves no bot behind @slow', async (signal, deed, expected) => {
  const cwd = folderWith({ 'bot.cjs': botThat(deed) });
  const { child, done } = start(`${MATCH} --move-timeout 0`, { cwd });
  await eventually(() => read(cwd, 'busy'));
  child.kill(signal);
  expect((await done).status).toBe(expected);
  await expectAllGone(cwd);
});

test('a command is run without a shell, and one that cannot start is a usage error @slow', async () => {
  const cwd = folderWith({
    'bot.cjs': botThat('', "fs.writeFileSync('words', process.argv.slice(2).join('|'));"),
  });
  const found = await run(['--a', "exec:node bot.cjs '$HOME and' > *", '--games', '2', '--threads', '1'], {
    cwd,
  });
  expect([found.status, read(cwd, 'words')]).toEqual([0, '$HOME and|>|*']);
  const { status, stderr } = await run('--a exec:./none --on-fault forfeit --threads 1', { cwd });
  expect(stderr).toContain('cannot start ./none: no such file');
  expect(status).toBe(2);
});

test('the conversation in the manual is the real one', async () => {
  const preamble = "process.stdin.on('data', (chunk) => fs.appendFileSync('heard', chunk));";
  const cwd = folderWith({ 'bot.cjs': botThat('', preamble) });
  await runJson(MATCH, { cwd });
  const shown = Array.from(
    read(ROOT, 'docs/reference/protocol.md').matchAll(/^→ (.*)$/gm),
    (match) => match[1],
  );
  expect(shown.length).toBeGreaterThan(2);
  const heard = read(cwd, 'heard')
    .replace(/"9H":"plain"[^}]*/, '…')
    .replace(/"7L":\[[^}]*/, '…');
  expect(heard.split('\n').slice(0, shown.length)).toEqual(shown);
});

test.skipIf(lacks('python3'))('the Python example beats random, alike on any number of threads', async () => {
  const line = '--a "exec:python3 examples/bot.py" --b random --games 200 --seed 7';
  const [one, two] = await Promise.all([1, 2].map((threads) => runJson(`${line} --threads ${threads}`)));
  expect(one.best).toBe(0);
  expect(timeless(two)).toEqual(timeless(one));
});
