// Faults whose owner or cause is not the obvious one.
import { existsSync } from 'node:fs';
import { runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';
import { botThat, onAce, quickPlugin } from '../support/bots.js';
import { folderWith, run, runJson, workIn } from '../support/cli.js';

const MATCH = { games: 20, seed: '7', threads: 1 };

test.each([true, false])(
  'a rejected newGame forfeits the games that a thrown one does (inProcess: %s) @cases',
  async (inProcess) => {
    const members = (word) => `${word} newGame() { if (this.rng.below(3) === 0) throw 1; }`;
    const plugin = (word) => quickPlugin(`rng, ${members(word)}`).replace('create: ()', 'create: ({ rng })');
    workIn(folderWith({ 'thrown.cjs': plugin(''), 'rejected.cjs': plugin('async') }));
    const [thrown, rejected] = await Promise.all(
      ['./thrown.cjs', './rejected.cjs'].map((bot) =>
        runMatch({ ...MATCH, inProcess, players: [bot, 'greedy'], onFault: 'forfeit' }),
      ),
    );
    const { faults, faultGames, wins } = thrown.players[0];
    expect(faults.error).toBeGreaterThan(2);
    expect(rejected).toMatchObject({ turns: thrown.turns, players: [{ faults, faultGames, wins }, {}] });
    expect(rejected.warnings).toBeUndefined();
  },
);

test('a timer that throws is charged to the bot that set it', async () => {
  const cwd = folderWith({
    'calm.cjs': quickPlugin('', '', 'calm'),
    'bad.cjs': quickPlugin(
      onAce("setTimeout(() => { console.log('soon'); throw new Error('late'); });"),
      '',
      'bad',
    ),
  });
  const { status, stdout, stderr } = await run('--a calm.cjs --b bad.cjs --games 1e9 --in-process --json', {
    cwd,
  });
  expect(stderr).toMatch(
    /error: strategy bad threw Error: late \(in a timer.*\n {2}at .*bad\.cjs:\d+:\d+\)?\n$/,
  );
  expect([status, JSON.parse(stdout).stopped.reason]).toEqual([1, expect.stringContaining('bad threw')]);
});

test('a rejection that nothing handles is a warning on a thread, as is a failure to close @slow', async () => {
  const save = "const save = async () => { throw new Error('no disk'); };";
  const cwd = folderWith({
    'bad.cjs': quickPlugin(onAce('save();'), save, 'bad'),
    'closing.cjs': quickPlugin('close: save', save),
  });
  const threaded = await run('--a closing.cjs --b bad.cjs --games 40 --seed 7 --threads 1', { cwd });
  expect(threaded.stderr).toMatch(
    /^warning: strategy bad threw Error: no disk \(in a promise\)\n {2}at .*\n$/,
  );
  expect(threaded.stdout).toContain('bad has a promise that was rejected');
  const here = await run('--a closing.cjs --b greedy --games 2 --in-process', { cwd });
  expect(here.stderr).toContain('strategy mine threw Error: no disk (as it was closed)');
  expect([threaded.status, here.status]).toEqual([0, 0]);
});

test('writing a game to the log is charged to nobody, however long it takes @slow', async () => {
  // The bot holds up the first record that its thread writes, for twice the limit.
  const holdUp = `const { stringify } = JSON;
    JSON.stringify = (value, ...rest) => {
      if (value?.hands && value.moves) {
        JSON.stringify = stringify;
        require('node:fs').writeFileSync('held', '');
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 6000);
      }
      return stringify(value, ...rest);
    };`;
  workIn(folderWith({ 'bot.cjs': quickPlugin('', holdUp) }));
  const options = { ...MATCH, games: 4, log: 'games.jsonl', onFault: 'forfeit', moveTimeout: 3 };
  const { players } = await runMatch({ ...options, players: ['./bot.cjs', 'greedy'] });
  expect([players.map(({ faults }) => faults), existsSync('held')]).toEqual([[undefined, undefined], true]);
});

test("one bot's leak costs its opponent nothing @slow", async () => {
  const options = {
    cwd: folderWith({
      'leaky.cjs': quickPlugin(
        'newGame() { kept.push(new Array(20_000).fill(0.5)); }',
        'const kept = [];',
        'leaky',
      ),
      'busy.cjs': quickPlugin('newGame() { this.table = new Array(60_000).fill(0.5); }', '', 'busy'),
    }),
    env: { NODE_OPTIONS: '--max-old-space-size=48' },
  };
  const line = '--a busy.cjs --b leaky.cjs --games 600 --seed 7 --threads 1 --on-fault forfeit';
  const { players } = await runJson(line, options);
  expect(players.map(({ faults }) => Object.keys(faults ?? {}))).toEqual([[], ['memory']]);
});

test('the traceback of a bot that prints a lot is kept @slow', async () => {
  const cwd = folderWith({
    'bot.cjs': botThat(
      "throw new Error('the real cause');",
      "fs.writeSync(2, 'x'.repeat(60_000)); fs.writeSync(2, 'x'.repeat(60_000));",
    ),
  });
  const { status, stderr } = await run('--a "exec:node bot.cjs" --b greedy --seed 7 --in-process', { cwd });
  expect(stderr).toMatch(/exited with status 1\nThe end of what it printed:\n.*Error: the real cause/s);
  expect([status, stderr.length < 70_000]).toEqual([1, true]);
});

test('a slow start is told from output that is not flushed @slow', async () => {
  const silent = (command) =>
    runMatch({ ...MATCH, players: [`exec:${command}`, 'greedy'], moveTimeout: 0.1 }).catch(
      (error) => error.message,
    );
  const [slow, buffered] = await Promise.all([silent('sleep 30'), silent(`sed 's/.*/{"protocol":1}/'`)]);
  expect(slow).toContain('took longer than 5 s to start');
  expect(slow).not.toContain('flush');
  expect(buffered).toContain('does it flush its output?');
});

test('env sets the folder and variables of a bot, whose files are still hashed @slow', async () => {
  workIn(folderWith({ 'bots/bot.cjs': botThat('', "if (process.env.LEVEL !== '2') process.exit(1);") }));
  const options = { ...MATCH, players: ['exec:env -C bots LEVEL=2 node bot.cjs', 'greedy'], inProcess: true };
  expect((await runMatch(options)).games).toBe(20);
  await expect(runMatch({ ...options, log: 'bots/bot.cjs' })).rejects.toThrow('would overwrite');
});

test("a URL among a bot's options leaves its replay command whole @slow", async () => {
  const cwd = folderWith({
    'bot.cjs': quickPlugin(onAce('throw 1;')).replace(
      "name: 'mine',",
      "name: 'mine', options: { book: { default: '' } },",
    ),
  });
  const { stderr } = await run('--a bot.cjs:book=http://localhost/a --b greedy --seed me@home --in-process', {
    cwd,
  });
  expect(stderr).toMatch(/replay --a \S*book=http:\/\/localhost\/a'? --b greedy --seed me@home --game/);
});
