import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeLeague } from '../../dist/bench/league.js';
import { Stream } from '../../dist/src/engine/rng.js';
import { onAce, picking, pluginThat, pythonBot, quickPlugin } from '../support/bots.js';
import { folderWith, lacks, ROOT, run, runJson, start, timeless, workIn } from '../support/cli.js';
import { runHere } from '../support/here.js';
import { addVersion, labelsIn, league, leagueJson, leagueWith } from '../support/league.js';
import { openDatabase, startWorker } from '../support/queue.js';

const settled = ({ gamesPlayed, folder, ...result }) => timeless(result);
/** It passes `check`, and fails only while a variable is set. */
const FAULTY_LATER = quickPlugin(onAce("if (process.env.STORM) throw new Error('no');"));

test('only what is missing is played, and more games add to those played @slow', async () => {
  await leagueWith({});
  await addVersion('mine.cjs', quickPlugin());
  cpSync('league', 'at-once', { recursive: true });
  expect(await leagueJson('show')).toMatchObject({ gamesPlayed: 0, gamesMissing: 10 * 24, standings: [] });
  const first = await leagueJson('run');
  expect(first).toMatchObject({
    format: 1,
    kind: 'league',
    gamesPlayed: 10 * 24,
    gamesMissing: 0,
    excluded: [],
  });
  expect(first.standings.find(({ name }) => name === 'greedy')).toMatchObject({
    elo: 1000,
    interval: [1000, 1000],
  });
  expect(first.timing.moveTimes.map(({ label }) => label)).toEqual(['mine@1']);
  expect((await leagueJson('run')).gamesPlayed).toBe(0);
  const raised = await leagueJson('run --games 310');
  expect(raised.gamesPlayed).toBe(10 * (310 - 24));
  expect(settled(raised)).toEqual(settled(await leagueJson('run --games 310 --league at-once --threads 1')));
  expect((await runHere('league run --games 24')).stderr).toContain('can only be raised');
});

test("a table's games are those of the match with the league's seed @slow", async () => {
  await leagueWith({}, '--games 400');
  await addVersion('mine.cjs', quickPlugin());
  const { cross } = await leagueJson('run');
  const match = JSON.parse((await runHere('--a league:mine --b mcts --games 400 --seed 1 --json')).stdout);
  const [row, column] = ['mine@1', 'mcts'].map((label) => cross.players.indexOf(label));
  expect(cross.scores[row][column].value).toBeCloseTo(match.players[0].winRate, 10);
});

test.each([2, 6])(
  'with %i seats, the standings do not depend on when it was run @slow',
  async (seats) => {
    await leagueWith({}, `--games 60 --rule players=${seats}`);
    await league(`new --seed 1 --league late --games 60 --rule players=${seats}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    const steps = [
      ['a.cjs', quickPlugin()],
      ['b.cjs', FAULTY_LATER],
      ['c.cjs', quickPlugin(picking(-1))],
      ['a.cjs', quickPlugin(picking(-1))],
    ];

    for (const [file, text] of steps) {
      vi.stubEnv('STORM', '');
      await addVersion(file, text);
      await league(`add ${file} --league late`);
      vi.stubEnv('STORM', 'yes');
      await league('run');
    }
    for (const folder of ['league', 'late']) await league(`remove c --league ${folder}`);
    const early = await leagueJson('run');
    expect(settled(await leagueJson('run --league late'))).toEqual(settled(early));
    expect(labelsIn(early.standings)).toEqual(['a@1', 'a@2']);
    expect(early.excluded).toEqual([
      {
        name: 'b',
        version: 1,
        reason: expect.stringMatching(/^It forfeited 5 of its first \d+ games against .*threw Error: no\.$/),
      },
    ]);
  },
  300_000,
);

test('after 20 names of 10 versions, one more plays only its own tables @slow', async () => {
  workIn(folderWith({ 'bot3.ts': 'export { default } from "prsi-sim/strategies/krejca";' }));
  await writeLeague('league', { names: 20, versions: 10, games: 24 });
  await league('add bot3.ts');
  const { versions } = JSON.parse(readFileSync('league/league.json', 'utf8'));
  for (const rival of versions.at(-1).rivals)
    cpSync('league/bots/bot3@11', `league/bots/${rival}`, { recursive: true });
  for (const rival of versions.at(-1).rivals) cpSync('league/bots/bot3@11.json', `league/bots/${rival}.json`);
  expect(versions.at(-1).rivals).toEqual(Array.from({ length: 20 }, (_, at) => `bot${at}@10`));
  const { gamesPlayed, standings } = await leagueJson('run');
  expect([gamesPlayed, standings.length]).toEqual([(4 + 20) * 24, 4 + 201]);
});

test.skipIf(lacks('redis-server'))(
  'killed 20 times, on any threads and through the queue, it has the same standings',
  async () => {
    const cwd = await leagueWith(
      { 'a.cjs': quickPlugin(), 'b.cjs': quickPlugin(picking(-1)) },
      '--games 8000',
    );
    await league('add a.cjs b.cjs');
    cpSync('league', 'calm', { recursive: true });
    const { url } = await openDatabase();
    await startWorker(url, '--league calm', { cwd });
    const rng = Stream.from('kills');
    const ways = ['--threads 1', '--threads 3', `--queue ${url}`];
    const missing = new Set();
    for (let kill = 0; kill < 20; kill++) {
      const { child, done } = start(`league run ${ways[kill % 3]}`, { cwd });
      await sleep(300 + rng.below(2200));
      child.kill('SIGKILL');
      await done;
      missing.add((await leagueJson('show')).gamesMissing);
    }
    // Some of the kills did come in the middle.
    expect(missing.size).toBeGreaterThan(2);
    const [queued, local] = await Promise.all(
      [ways[2], ways[0]].map((way) => runJson(`league run ${way}`, { cwd })),
    );
    expect(Math.min(queued.gamesPlayed, local.gamesPlayed)).toBe(0);
    expect(settled(queued)).toEqual(settled(await leagueJson('run --league calm')));
  },
  600_000,
);

test('commands at the same time lose nothing @slow', async () => {
  const names = ['a', 'b', 'c'];
  const cwd = folderWith(Object.fromEntries(names.map((name) => [`${name}.cjs`, quickPlugin()])));
  const added = await Promise.all(names.map((name) => run(`league add ${name}.cjs`, { cwd })));
  expect(added.map(({ status }) => status)).toEqual([0, 0, 0]);
  const { versions } = JSON.parse(readFileSync(join(cwd, 'league/league.json'), 'utf8'));
  expect(labelsIn(versions)).toEqual(['a@1', 'b@1', 'c@1']);
});

test.skipIf(lacks('python3'))(
  'a class of 12 ends in standings, with each reason and mark right',
  async () => {
    const files = {
      'anna.ts': pluginThat(''),
      'boris.ts': 'export { default } from "prsi-sim/strategies/krejca";',
      'cyril.py': pythonBot(0),
      'dana.py': pythonBot(-1),
      'eva/bot.py': pythonBot(0),
      'filip/bot.py': pythonBot(-1),
      'garbled.ts': 'export default {{',
      'half.py': 'def broken(:',
      'crashes.py': pythonBot(0).replace('== "move":', '== "move" and 1 // 0:'),
      'hangs.ts': pluginThat('for (;;);'),
      'clock.py': pythonBot(0, 'import time').replace('[index]', '[time.time_ns() // 1000 % 2 - 1]'),
      'dice.ts': pluginThat('return view.legalMoves().at(-(Date.now() % 2));'),
    };
    workIn(folderWith(files));
    await league('new --games 40 --move-timeout 2');
    await league(`add ${Object.keys(files).join(' ')}`);
    const result = await leagueJson('run --out all.html --out all.csv --out all.md');
    const rated = ['anna', 'boris', 'clock', 'cyril', 'dana', 'dice', 'eva-bot', 'filip-bot'].map(
      (name) => `${name}@1`,
    );
    expect(labelsIn(result.standings)).toEqual(rated);
    expect(labelsIn(result.standings.filter((one) => one.unrepeatable))).toEqual(['clock@1', 'dice@1']);
    expect(result.timing.moveTimes.map(({ label }) => label).sort()).toEqual(rated);
    expect(Object.fromEntries(result.excluded.map(({ name, reason }) => [name, reason]))).toEqual({
      garbled: expect.stringMatching(/could not start.*Unexpected token garbled\.ts:1/),
      half: expect.stringMatching(/could not start.*SyntaxError/),
      crashes: expect.stringMatching(/exited with status 1 \(ZeroDivisionError/),
      hangs: expect.stringContaining('took longer than 2 s'),
    });
    const seed = readFileSync('league/seed', 'utf8').trim();
    const outputs = ['all.html', 'all.csv', 'all.md', 'league/league.json'].map((file) =>
      readFileSync(file, 'utf8'),
    );
    for (const text of [...outputs, JSON.stringify(result), await league('show')]) {
      expect(text).not.toContain(seed);
      expect(text).not.toContain(process.cwd());
    }
    for (const part of ['Strength against time', 'score against the column', 'Set aside: hangs@1'])
      expect(outputs[0]).toContain(part);
    expect(seed).toMatch(/^[\da-f]{32}$/);
    expect((await leagueJson('show --show-seed')).seed).toBe(seed);
  },
  600_000,
);

test.each([
  ['seed', () => 'other', 'run', 'is not the seed'],
  ['league.json', (text) => text.replace('"format": 1', '"format": 2'), 'show', 'needs a newer prsi-sim'],
  ['league.json', (text) => text.replace('"name":"mine"', '"name":"../mine"'), 'show', 'is damaged'],
  ['league.json', (text) => text.slice(0, -9), 'show', 'not valid JSON'],
  ['league.json', (text) => text.replace('"handSize": 4', '"handSize": 5'), 'run', 'under other rules'],
  ['games/mine@1.json', (text) => text.replace('"deals":', '"deals":1'), 'show', 'do not add up'],
])('a damaged %s is refused with the cause', async (name, damage, command, message) => {
  workIn(folderWith());
  cpSync(join(ROOT, 'test/fixtures/league-1'), 'league', { recursive: true });
  writeFileSync(`league/${name}`, damage(readFileSync(`league/${name}`, 'utf8')));
  expect(await runHere(`league ${command}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('a league of format 1 opens whole, and goes on', async () => {
  workIn(folderWith());
  cpSync(join(ROOT, 'test/fixtures/league-1'), 'league', { recursive: true });
  const stored = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/league-1.json'), 'utf8'));
  expect(await leagueJson('run')).toMatchObject({ ...settled(stored), gamesPlayed: 0 });
  expect((await leagueJson('run --games 62 --threads 1')).gamesPlayed).toBe((2 * stored.games) / 60);
});
