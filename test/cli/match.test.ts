import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolveRules, runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';
import { folderWith, ROOT, run, runJson, timeless } from '../support/cli.js';

const SAVER = readFileSync(join(ROOT, 'test/fixtures/plugins/saver.ts'), 'utf8');
const read = (folder, name) => readFileSync(join(folder, name), 'utf8');
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

test('the table has every figure and a verdict, with no escape codes in a pipe', async () => {
  const { status, stdout, stderr } = await run('--a greedy --b random --games 2k --seed 7', {
    env: { FORCE_COLOR: '1', NO_COLOR: undefined },
  });
  const { players } = await runMatch({
    players: ['greedy', 'random'],
    games: 2000,
    seed: '7',
    inProcess: true,
  });
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toContain('2,000 games; rules: standard; seed: 7');
  expect(stdout).toMatch(/greedy +│ +[\d,]+ │ +\d\d\.\d% │ \d\d\.\d to \d\d\.\d% │/);
  expect(stdout.replaceAll(',', '')).toContain(` ${players[0].wins} │`);
  for (const line of ['Elo of A over B: +', 'Wins by seat: ', 'Turns a game: ', 'Speed: '])
    expect(stdout).toContain(line);
  expect(stdout).toMatch(/^.*\n\ngreedy is better than random\.\n\n┌/);
  expect(stdout).not.toContain('\u001b');
});

test('near-equal players are too close to call, and have a mean place when places are played', async () => {
  const { status, stdout } = await run(
    '--a greedy --b krejca --rule players=3 --rule finish=places --games 30 --seed 1 --in-process',
  );
  expect(status).toBe(0);
  expect(stdout).toContain('Mean place');
  expect(stdout).not.toContain('Elo');
  expect(stdout).toContain('Too close to call between');
});

test('the result and the log have their fixed shapes, and agree', async () => {
  const cwd = folderWith();
  const result = await runJson(
    '--a greedy --b random --c ace-first --rule finish=places --games 100 --seed 7 --log games.jsonl',
    { cwd },
  );
  const rules = resolveRules({ players: 3, finish: 'places' });
  expect(result).toMatchObject({ format: 1, kind: 'match', seed: '7', rules, games: 102, unfinished: 0 });
  expect(result.timing).toEqual({ seconds: expect.any(Number), threads: expect.any(Number) });
  const games = read(cwd, 'games.jsonl').trimEnd().split('\n').map(JSON.parse);
  expect(games.map(({ game }) => game)).toEqual([...Array(102).keys()]);
  expect(games[0]).toMatchObject({ format: 1, rules });
  expect(games[0].players.map(({ strategy }) => strategy)).toEqual(['greedy', 'random', 'ace-first']);
  expect(Object.keys(games[1])).toEqual(['game', 'lineup', 'hands', 'top', 'moves', 'winner', 'places']);
  // A deal is played once per rotation, and the order round the table varies evenly.
  expect(games[2].hands).toEqual(games[0].hands);
  expect(games[3].hands).not.toEqual(games[0].hands);
  for (const order of ['012', '120', '201', '021', '210', '102'])
    expect(games.filter(({ lineup }) => lineup.join('') === order)).toHaveLength(17);
  for (const [at, { wins, winRate, interval }] of result.players.entries()) {
    expect(wins).toBe(games.filter(({ lineup, winner }) => lineup[winner] === at).length);
    expect(winRate).toBe(wins / 102);
    expect(interval[0]).toBeLessThan(winRate);
    expect(interval[1]).toBeGreaterThan(winRate);
    expect(result.seats[at].wins).toBe(games.filter(({ winner }) => winner === at).length);
  }
  const lengths = games.map(({ moves }) => moves.length);
  expect(result.turns).toMatchObject({ mean: sum(lengths) / 102, max: Math.max(...lengths) });
});

test('1, 2 and 5 threads and the main thread give one result and one log @slow', async () => {
  const cwd = folderWith();
  const ways = ['--threads 1', '--threads 2', '--threads 5', '--in-process'];
  const line = '--a mcts:iterations=8 --b random --c krejca --preset pub --games 300 --seed vlákna';
  const results = await Promise.all(
    ways.map((way, at) => runJson(`${line} ${way} --log ${at}.jsonl`, { cwd })),
  );
  expect(results.map(({ timing }) => timing.threads)).toEqual([1, 2, 5, 1]);
  for (const [at, result] of results.entries()) {
    expect(timeless(result)).toEqual(timeless(results[0]));
    expect(read(cwd, `${at}.jsonl`) === read(cwd, '0.jsonl')).toBe(true);
  }
});

test('--out saves each format, and the saved command repeats a run whose seed was picked', async () => {
  const cwd = folderWith();
  const result = await runJson(
    '--a random:pass=yes --b greedy --preset klein --games 50 --out results/r.json --out R.CSV --out r.md',
    { cwd },
  );
  expect(JSON.parse(read(cwd, 'results/r.json'))).toEqual(result);
  const [head, first, ...rest] = read(cwd, 'R.CSV').trimEnd().split('\n');
  expect(head).toMatch(/^player,strategy,games,wins,winRate,low,high,/);
  expect(first).toContain(`A,random:pass=true,50,${result.players[0].wins},`);
  expect(rest).toHaveLength(1);
  expect(read(cwd, 'r.md')).toContain(`| B | greedy | ${result.players[1].wins} |`);
  const [, command] = /^ {4}prsi-sim (.*)$/m.exec(read(cwd, 'r.md'));
  expect(timeless(await runJson(command))).toEqual(timeless(result));
});

test("a user's text stays text in a spreadsheet and in Markdown @slow", async () => {
  const cwd = folderWith({ 'mine.ts': SAVER.replace("'saver'", "'=1+1|<b>'") });
  await runJson('--a mine.ts --b greedy --games 2 --in-process --seed @x --out r.csv --out r.md', { cwd });
  expect(read(cwd, 'r.csv')).toMatch(/^A,'=1\+1\|<b>,.*,'@x$/m);
  expect(read(cwd, 'r.md')).toContain('| A | =1+1\\|&lt;b&gt; |');
});

test('the example plugin works anywhere on disk, as TypeScript or JavaScript, however it was saved @slow', async () => {
  const files = {
    'mine.ts': SAVER,
    'mine.js': SAVER,
    'mine.mjs': SAVER,
    'můj bot/windows.mts': `\ufeff${SAVER.replaceAll('\n', '\r\n')}`,
  };
  const cwd = folderWith(files);
  const [first, ...others] = Object.keys(files).map((name) => join(cwd, name));
  const line = '--b greedy --games 200 --seed 7 --threads 1';
  const { players } = await runJson(`--a ./mine.ts:caution=2 ${line}`, { cwd });
  expect(players[0]).toMatchObject({ strategy: 'saver', options: { caution: 2 }, file: './mine.ts' });
  expect(players[0].wins).toBeGreaterThan(60);
  for (const path of others) {
    const other = await runMatch({
      players: [`${path}:caution=2`, 'greedy'],
      games: 200,
      seed: '7',
      inProcess: true,
    });
    expect(other.players[0], path).toMatchObject({ wins: players[0].wins, hash: players[0].hash });
  }
  expect((await runJson(`--a "${first}:CAUTION=2.0" ${line}`, { cwd })).players).toEqual(players);
});

test('the listings and the help say what exists', async () => {
  const [strategies, rules, help] = await Promise.all(
    ['strategies', 'RULES', '--help'].map((line) => run(line)),
  );
  expect([strategies.status, rules.status, help.status]).toEqual([0, 0, 0]);
  for (const name of ['random', 'krejca', 'ace-first', 'greedy', 'mc', 'mcts'])
    expect(strategies.stdout.split('\n')).toContain(name);
  expect(strategies.stdout).toMatch(/iterations=\d+/);
  for (const name of [...Object.keys(resolveRules()), 'klein', 'pub']) expect(rules.stdout).toContain(name);
  expect(help.stdout).toMatch(/Examples:\n {2}prsi-sim --games 100000 --a greedy --b mcts/);
});
