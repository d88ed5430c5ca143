import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { folderWith, ROOT, run, runJson, timeless } from '../support/cli.js';
import { runJsonHere } from '../support/here.js';
import { WITHOUT_SIMD } from '../support/kernel.js';

describe.each(WITHOUT_SIMD)('under node %s', (flag) => {
  const node = [flag];

  test.each([
    '--games 200',
    '--a mcts:iterations=10 --b mc:playouts=10 --games 20 --threads 2',
    '--a examples/starter.ts --b greedy --games 20',
  ])('%s plays the same games, and says so once @slow', async (flags) => {
    const line = `${flags} --seed 1`;
    const { status, stdout, stderr } = await run(`${line} --json`, { node });
    expect([status, stderr.match(/played in TypeScript/g)?.length], stderr).toEqual([0, 1]);
    expect(timeless(JSON.parse(stdout))).toEqual(timeless(await runJson(line)));
  });

  test('the library plays the same games @slow', async () => {
    const program = `import { runMatch } from 'prsi-sim';
      console.log((await runMatch({ players: ['greedy', 'random'], games: 200, seed: '1' })).players[0].wins);`;
    const { stdout } = spawnSync(process.execPath, [flag, '--input-type=module', '-e', program], {
      cwd: ROOT,
    });
    expect(Number(stdout)).toBe((await runJsonHere('--games 200 --seed 1')).players[0].wins);
  });

  test('a rule tuning ends without its health check, and says so @slow', async () => {
    const line = 'tune rules --vary handSize=3,4 --aim fair --games 4000 --seed 1';
    const { status, stdout } = await run(line, { node, cwd: folderWith() });
    expect([status, stdout]).toEqual([0, expect.stringContaining('No cheap tricks were tried')]);
  });

  test.each([
    '--a champion --b greedy --on-fault forfeit',
    'play',
    'advise --position "hands 7H 8L, ? ?; pile 9H"',
    'review --a greedy --b random',
    'train --weights w.weights',
    'environment --player python:you --player grandmaster',
  ])('%s says that a trained player cannot run @cases', async (line) => {
    const { status, stderr } = await run(line, { node, cwd: folderWith() });
    expect(stderr).toMatch(/^error: .*cannot run WebAssembly with SIMD.*trained players.*\n$/m);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(status).toBe(2);
  });
});
