import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { gamesOf } from '../support/batch.js';
import { folderWith, workIn } from '../support/cli.js';
import { refusalOf, runHere, runJsonHere } from '../support/here.js';

/** A plugin that plays the legal move at `pick`. */
const plugin = (pick, { top = '', create = '' } = {}) => `import { defineStrategy } from 'prsi-sim';
${top}
export default defineStrategy({ name: 'bot', create() { ${create}
  return { choose(view) { const moves = view.legalMoves(); return moves[${pick}]; } };
} });
`;

describe('new', () => {
  test.each(['mine', 'můj bot.js'])('%s runs at once, and is never overwritten', async (name) => {
    const cwd = folderWith();
    const { stdout } = await runHere(['new', name], { cwd });
    const [, match] = /prsi-sim (--a .*)/.exec(stdout);
    expect((await runJsonHere(`${match} --games 10 --in-process`, { cwd })).players[0].strategy).toBe(
      name.replace('.js', ''),
    );
    expect(await runHere(['new', name], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('already exists'),
    });
  });

  test('writes into an empty file, and names a Python bot by its file', async () => {
    const { stdout } = await runHere('new mine.py', { cwd: folderWith({ 'mine.py': '' }) });
    expect(stdout).toContain('prsi-sim --a ./mine.py --b greedy\n  prsi-sim check ./mine.py\n');
  });

  test('refuses a name that would become code', async () => {
    const cwd = folderWith();
    expect((await runHere(['new', "a',b:'c"], { cwd })).status).toBe(2);
    expect(readdirSync(cwd)).toEqual([]);
  });
});

describe('check', () => {
  test.each([
    ['nothing', plugin('0'), []],
    ['a move that is illegal only at larger tables', plugin('view.players > 4 ? 99 : 0'), ['fault']],
    [
      'Math.random',
      plugin('Math.floor(random() * moves.length)', { top: 'const { random } = Math;' }),
      ['random'],
    ],
    ['the clock', plugin('new Date().getTime() % moves.length'), ['clock']],
    [
      'other randomness',
      plugin('randomInt(moves.length)', { top: "import { randomInt } from 'node:crypto';" }),
      ['unrepeatable'],
    ],
    ['state in the player', plugin('calls++ % moves.length', { create: 'let calls = 0;' }), ['state']],
    ['state in the module', plugin('calls++ % moves.length', { top: 'let calls = 0;' }), ['state']],
  ])('finds %s @slow', async (_, code, kinds) => {
    const { status, stdout } = await runHere('check bot.ts --games 12 --seed 1 --json', {
      cwd: folderWith({ 'bot.ts': code }),
    });
    const { problems, moveTime } = JSON.parse(stdout);
    expect([...new Set(problems.map(({ kind }) => kind))]).toEqual(kinds);
    expect(status).toBe(kinds.length > 0 ? 1 : 0);
    expect(moveTime.moves).toBeGreaterThan(0);
  });

  test('a fault that every rule set runs into is shown once', async () => {
    const code = "export default { name: 'bot', create: () => ({ choose() { throw new Error('oops'); } }) };";
    const { stdout } = await runHere('check bot.mjs --seed 1', { cwd: folderWith({ 'bot.mjs': code }) });
    expect(stdout).toContain('1 problem found.');
    expect(stdout.match(/^- .*oops/gm)).toHaveLength(1);
  });
});

describe('replay', () => {
  test('flags, a result and a log give the game that was played', async () => {
    const cwd = workIn(folderWith());
    const flags = '--a random --b greedy --c krejca --preset pub --rule finish=places --seed 5';
    await runHere(`${flags} --games 60 --in-process --out r.json --log g.jsonl`, { cwd });
    const played = gamesOf(readFileSync(join(cwd, 'g.jsonl'), 'utf8'))[41];
    for (const source of [flags, 'r.json', 'g.jsonl', '--log g.jsonl']) {
      expect((await runJsonHere(`replay ${source} --game 41 --in-process`, { cwd })).games).toEqual([played]);
    }
    const { stdout } = await runHere('replay r.json --game 41', { cwd });
    expect(stdout).toContain(played.hands[2].join(' '));
    expect(stdout).toContain(`The winner is seat ${played.winner}`);
    for (const file of ['r.json', 'g.jsonl'])
      expect(await refusalOf(`replay ${file} --game 60`)).toContain('59');
  });

  test('reaches a far game at once', async () => {
    expect((await runJsonHere('replay --seed 1 --game 999_999_999_999 --in-process')).games[0].game).toBe(
      999_999_999_999,
    );
  });

  test('warns when a file that the plugin imports has changed @slow', async () => {
    const cwd = folderWith({
      'bot.ts': plugin('pick', { top: "import { pick } from './helper.js';" }),
      'helper.ts': 'export const pick = 0;',
    });
    await runHere('--a bot.ts --b greedy --games 4 --in-process --out r.json', { cwd });
    expect((await runHere('replay r.json', { cwd })).stderr).toBe('');
    appendFileSync(join(cwd, 'helper.ts'), '// edited');
    expect(await runHere('replay r.json', { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('has changed'),
    });
  });

  test("a fault's command shows the game up to the same fault @slow", async () => {
    const cwd = folderWith({ 'bot.ts': plugin('view.owed === 4 ? 99 : 0') });
    const { stderr } = await runHere('--a greedy --b bot.ts --preset klein --seed "a b"', { cwd });
    const again = await runHere(/prsi-sim (replay .*)/.exec(stderr)[1], { cwd });
    expect(again).toMatchObject({ status: 1, stderr, stdout: expect.stringContaining('A fault ended it') });
  });
});

describe('advise', () => {
  test('reads every spelling, and rates every legal move', async () => {
    const hand = '"7H, 10l, eight of hearts, ZELENA OSMA, kule-8, zaludy-spodek, žaludský svršek"';
    const { position, moves, move } = await runJsonHere(
      `advise mc --hand ${hand} --top "červená devítka" --opponents 2,3 --seed 1 --in-process`,
    );
    expect(position).toBe('hands 7H TL 8H 8L 8B UA OA, ??, ???; pile 9H');
    expect(moves.map((rated) => rated.move).sort()).toEqual([
      '7H',
      '8H',
      'OA:A',
      'OA:B',
      'OA:H',
      'OA:L',
      'draw',
    ]);
    expect(moves.map((rated) => rated.move)).toContain(move);
  });

  test('sees a sure win', async () => {
    const { moves } = await runJsonHere(
      'advise mcts --hand "8H AH" --top 9H --pile "AL AA AB 9H" --opponents 1',
    );
    expect(moves[0]).toEqual({ move: 'AH', chance: 1 });
  });

  test.each([
    ['--hand "7H 8H" --top 7H --opponents 3', '7H is in two places'],
    ['--hand 8H --top 9H --owed 2 --opponents 3', 'makes nobody draw'],
    ['--hand 8H --top 7H --owed 3 --opponents 3', 'not 3'],
    ['--hand 8H --top OH --opponents 3', 'which suit'],
    ['--hand 8H --top 9H --opponents 31', 'more than the 32 cards'],
    ['--hand 8H --top 9H --opponents 0', 'already finished'],
    ['--hand 6H --top 9H --opponents 3', 'is not a card'],
  ])('refuses %s', async (flags, reason) => {
    expect(await refusalOf(`advise greedy ${flags} --in-process`)).toContain(reason);
  });
});
