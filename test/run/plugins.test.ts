import fs from 'node:fs';
import { join } from 'node:path';
import { defineStrategy, runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';
import { holdGuards } from '../../dist/src/host/plugins/guard.js';
import { pluginThat } from '../support/bots.js';
import { folderWith, run } from '../support/cli.js';

test('a plugin imports its own files and packages, and plays like the same strategy as an object', async () => {
  const folder = folderWith({
    'mine.ts': `import { first } from './lib/first.js';
      import data from './data.json';
      export default { name: data.name, create: () => ({ choose: first }) };`,
    'data.json': '{ "name": "first" }',
    'lib/first.ts': `import type { View } from 'prsi-sim';
      import { head } from 'head';
      export const first = (view: View) => head(view.legalMoves());`,
    'node_modules/head/package.json': '{ "name": "head", "type": "module", "exports": "./index.js" }',
    'node_modules/head/index.js': 'export const head = (list) => list[0];',
  });
  const given = [];
  const object = defineStrategy({
    name: 'first',
    options: { depth: { default: 1 } },
    create({ options }) {
      given.push(options.depth);
      return { choose: (view) => view.legalMoves()[0] };
    },
  });
  const match = { games: 200, seed: '7', threads: 1 };
  const fromFile = await runMatch({ ...match, players: [join(folder, 'mine.ts'), 'greedy'] });
  const fromObject = await runMatch({
    ...match,
    players: [{ strategy: object, options: { depth: 3 } }, 'greedy'],
  });
  expect(fromFile.players[0]).toMatchObject({ strategy: 'first', wins: fromObject.players[0].wins });
  expect(fromFile.turns).toEqual(fromObject.turns);
  expect(given).toEqual([3, 3]);
});

test.each(['--threads 2', '--in-process'])(
  'with %s, what a plugin prints is capped and is not in the JSON, and its timer ends @slow',
  async (way) => {
    const source = pluginThat(
      "console.log('x'.repeat(999));",
      "console.log('loaded'); setInterval(() => {}, 1000);",
    );
    const { status, stdout, stderr } = await run(`--a loud.ts --games 500 --seed 7 --json ${way}`, {
      cwd: folderWith({ 'loud.ts': source }),
    });
    expect(status).toBe(0);
    expect(JSON.parse(stdout).games).toBe(500);
    expect(stderr).toMatch(/^loaded\n/);
    expect(stderr).toContain('The rest is dropped');
    expect(stderr.length).toBeLessThan(65 * 1024);
  },
);

test('an extension in capitals is named as the cause', async () => {
  const file = join(folderWith({ 'MINE.TS': pluginThat('') }), 'MINE.TS');
  await expect(runMatch({ players: [file] })).rejects.toThrow('extension in lower case');
});

test('runs that overlap on the calling thread leave it as it was', () => {
  const current = () => [
    process.stdout.write,
    process.exit,
    fs.readFileSync,
    process.listeners('uncaughtException'),
  ];
  const before = current();
  const releaseFirst = holdGuards();
  const releaseSecond = holdGuards();
  releaseFirst();
  for (const [at, guarded] of current().entries()) expect(guarded).not.toEqual(before[at]);
  releaseSecond();
  expect(current()).toEqual(before);
});

test('--in-process says that it cannot keep a time limit', async () => {
  const { status, stderr } = await run('--in-process --move-timeout 1 --games 2');
  expect(stderr).toContain('--move-timeout limits only external bots');
  expect(status).toBe(0);
});
