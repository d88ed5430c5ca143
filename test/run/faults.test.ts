import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { moveText, parsePosition, Rank, rankOf, runMatch } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { pluginThat } from '../support/bots.js';
import { folderWith, run, runJson, workIn } from '../support/cli.js';
import { runHere } from '../support/here.js';

const MATCH = '--a bad.ts --b greedy --games 4 --seed 7';

/** The match in which `choose` throws at the same turns. Every other fault must score like it. */
function thrower(options) {
  const choose = (view) => {
    if (rankOf(view.top) === Rank.Ace) throw new Error('ace');
    return view.legalMoves()[0];
  };
  const players = [{ name: 'bad', create: () => ({ choose }) }, 'greedy'];
  return runMatch({ players, games: 4, seed: '7', ...options });
}

describe.each([
  ['throws', "throw new RangeError('no aces');", 'error', /threw RangeError: no aces\n {2}at .*bad\.ts:7:/],
  ['throws null', 'throw null;', 'error', /threw null/],
  ['cheats', 'return 999;', 'illegal-move', /made an illegal move: 999/],
  ['returns nothing', 'return;', 'illegal-move', /returned nothing/],
  ['is async', "return Promise.reject(new Error('late'));", 'illegal-move', /returned a promise/],
  ['exits', 'process.exit(0);', 'exit', /called process\.exit\(0\)\n {2}at .*bad\.ts:7:/],
  ['loops', 'for (;;);', 'timeout', /took longer than 0\.5 s/],
])('a plugin that %s', (_, deed, kind, message) => {
  const moveTimeout = kind === 'timeout' ? 0.5 : undefined;
  const line = `${MATCH} --threads 1${moveTimeout ? ` --move-timeout ${moveTimeout}` : ''}`;

  test('stops the run and is told where, or forfeits those games @cases', async () => {
    const cwd = workIn(folderWith({ 'bad.ts': pluginThat(deed) }));
    const { status, stderr } = await runHere(line, { cwd });
    expect(stderr).toMatch(/^error: strategy bad /);
    expect(stderr).toMatch(message);
    expect(status).toBe(1);
    const [, where, game, position, legal] =
      /(Where: +game (\d+),.*)\n.*Position: +(.*)\n.*Legal moves: (.*)/.exec(stderr);
    await expect(thrower()).rejects.toThrow(where);
    expect(rankOf(parsePosition(position).top)).toBe(Rank.Ace);
    expect(parsePosition(position).legalMoves().map(moveText).join(' ')).toBe(legal);
    expect(stderr).toMatch(new RegExp(`prsi-sim replay --a ./bad.ts --b greedy .*--seed 7 --game ${game}\n`));

    const players = ['bad.ts', 'greedy'];
    const result = await runMatch({
      players,
      games: 4,
      seed: '7',
      threads: 1,
      moveTimeout,
      onFault: 'forfeit',
    });
    const expected = await thrower({ onFault: 'forfeit' });
    expect(expected.players[0].faults.error).toBeGreaterThan(0);
    expect(result.players[0].faults).toEqual({ [kind]: expected.players[0].faults.error });
    expect(result.players[1].wins).toBe(expected.players[1].wins);
    expect(result.turns).toEqual(expected.turns);
  });
});

test('a plugin that exhausts its heap stops the run, or forfeits @slow', async () => {
  const deed = 'for (const kept = []; ; ) kept.push(new Array(10_000).fill(0.5));';
  // A small heap fills sooner.
  const options = {
    cwd: folderWith({ 'bad.ts': pluginThat(deed) }),
    env: { NODE_OPTIONS: '--max-old-space-size=96' },
  };
  const line = `${MATCH} --threads 1 --move-timeout 100`;
  // One after the other, so that the second finds the plugin compiled.
  const { status, stderr } = await run(line, options);
  const { players } = await runJson(`${line} --on-fault forfeit`, options);
  expect(stderr).toMatch(/strategy bad ran out of memory.*\n {2}Where: /);
  expect(status).toBe(1);
  expect(players[0].faults).toEqual({
    memory: (await thrower({ onFault: 'forfeit' })).players[0].faults.error,
  });
});

test('process.exit is a fault on the main thread too @slow', async () => {
  const cwd = folderWith({ 'bad.ts': pluginThat('process.exit(0);') });
  const { status, stderr } = await run(`${MATCH} --in-process`, { cwd });
  expect(stderr).toContain('strategy bad called process.exit(0)');
  expect(status).toBe(1);
});

test('after a forfeit the faulty player is last, and the rest play on', async () => {
  const log = join(folderWith(), 'games.jsonl');
  const broken = { name: 'broken', create: () => ({ choose: () => -1 }) };
  const { players } = await runMatch({
    players: [broken, 'greedy', 'greedy'],
    rules: { finish: 'places' },
    games: 30,
    seed: '7',
    onFault: 'forfeit',
    log,
  });
  expect(players[0]).toMatchObject({ wins: 0, meanPlace: 3, faults: { 'illegal-move': 30 } });
  expect(players[1].wins + players[2].wins).toBe(30);
  const { lineup, moves } = JSON.parse(readFileSync(log, 'utf8').split('\n')[0]);
  expect(moves.filter(({ seat }) => lineup[seat] === 0)).toEqual([
    { seat: lineup.indexOf(0), move: 'forfeit' },
  ]);
  expect(moves.length).toBeGreaterThan(4);
});

test.each([
  [
    'a misspelt name',
    "import { defineStrategy, rankof } from 'prsi-sim';\nrankof(1);",
    1,
    /no rankof\. Did you mean rankOf\?/,
  ],
  ['a misspelt file', "import './helpr.js';", 1, /bad\.ts could not start: .*helpr\.js/],
  ['a syntax error', 'const a = 1;\nconst = ;', 1, /could not start: .*bad\.ts:2:/s],
  ['no strategy', 'export const a = 1;', 2, /bad\.ts: this is no strategy/],
  [
    'an early draw',
    "export default { name: 'bad', create: ({ rng }) => rng.below(2) };",
    1,
    /bad could not start: .*create/,
  ],
])('a plugin with %s is refused, also under forfeit @cases', async (_, source, expected, message) => {
  const { status, stdout, stderr } = await runHere(`${MATCH} --on-fault forfeit --threads 1`, {
    cwd: folderWith({ 'bad.ts': source }),
  });
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain('dist/src');
  expect([status, stdout]).toEqual([expected, '']);
});
