// Files as each format's first version wrote them. They must stay readable, so they are never regenerated.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';
import { readRuleFile } from '../../dist/src/run/rule-file.js';
import { folderWith, ROOT, timeless } from '../support/cli.js';

const pathOf = (name) => join(ROOT, 'test/fixtures/formats', name);
const read = (name) => readFileSync(pathOf(name), 'utf8');
const games = (text) => text.trimEnd().split('\n').map(JSON.parse);
const match = { players: ['greedy', 'random'], seed: '7', inProcess: true };

test('a saved match result says enough to be played again', async () => {
  const saved = JSON.parse(read('match-1.json'));
  const { rules, games, seed, players } = saved;
  const again = await runMatch({ ...match, rules, games, seed, players: players.map(({ spec }) => spec) });
  expect(again).toMatchObject(timeless(saved));
});

test('a log is still written as it was', async () => {
  const log = join(folderWith(), 'games.jsonl');
  await runMatch({ ...match, games: 4, log });
  expect(games(readFileSync(log, 'utf8'))).toMatchObject(games(read('log-1.jsonl')));
});

test('a run goes on from an old checkpoint', async () => {
  const checkpoint = join(folderWith({ 'run.json': read('checkpoint-1.json') }), 'run.json');
  const seen = [];
  const result = await runMatch({ ...match, games: 1000, checkpoint, onProgress: (step) => seen.push(step) });
  expect(seen[0].resumed).toBeGreaterThan(0);
  expect(seen[0].resumed).toBeLessThan(1000);
  expect(result).toMatchObject(timeless(JSON.parse(read('match-1.json'))));
});

test.each(['rules.toml', 'rules.json'])('%s is read', async (name) => {
  expect(await readRuleFile(pathOf(name))).toEqual({
    preset: 'pub',
    rules: { handSize: 5, aceCounter: false, greenKing: 'draw', maxTurns: 2000 },
  });
});
