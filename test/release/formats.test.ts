// Files as each format's first version wrote them. They must stay readable, so they are never regenerated.
import { createHash } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import {
  renderReport,
  replay,
  reviewGame,
  runMatch,
  runReview,
  runSeries,
  runSweep,
  runTournament,
  runTraining,
  tuneRules,
  tuneStrategy,
} from 'prsi-sim';
import { expect, onTestFinished, test } from 'vitest';
import { readRuleFile } from '../../dist/src/host/files/rule-file.js';
import { hashFiles } from '../../dist/src/host/plugins/hash.js';
import { contentsOf, folderWith, ROOT, timeless } from '../support/cli.js';
import { valuesIn } from '../support/weights.js';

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

test('the review of one game is still written and shown', async () => {
  const saved = JSON.parse(read('game-review-1.json'));
  expect(await reviewGame({ ...match, game: 3, judge: saved.judge.spec })).toMatchObject(timeless(saved));
  expect(await renderReport(saved, 'md')).toContain('Review of game 3 for greedy');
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

/** A checkpoint names a plugin by its path from the working directory. */
function workIn(folder) {
  const before = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
}

const pair = { players: ['greedy', 'random'] };
/** A resumed log keeps the heading that it was begun with. */
const withoutHashes = (log) => log.replace(/,"hash":"\w+"/g, '');
const vary = { handSize: [3, 4] };

test.each([
  ['logged', runMatch, { players: ['./bot.ts', 'greedy'], games: 40, log: 'games.jsonl' }],
  ['review', runReview, { players: ['./bot.ts', 'greedy'], games: 200 }],
  ['review-compared', runReview, { ...pair, compare: 'krejca', games: 200 }],
  ['sprt', runMatch, { players: ['greedy', 'ace-first'], sprt: true }],
  ['series', runSeries, { ...pair, series: 'loser-more', count: 100 }],
  ['sweep', runSweep, { ...pair, vary, games: 80 }],
  ['tournament', runTournament, { players: ['greedy', 'random', 'krejca'], games: 80 }],
  ['tune-rules', tuneRules, { ...pair, vary, aims: 'skill gap as large as possible', games: 4000 }],
  ['tune-strategy', tuneStrategy, { strategy: 'random', games: 1000 }],
])('the checkpoint %s goes on to the result of a fresh run @cases', async (name, experiment, options) => {
  workIn(folderWith());
  cpSync(pathOf('resumed'), '.', { recursive: true });
  const seen = [];
  const onProgress = (step) => seen.push(step);
  const resumed = await experiment({ ...options, inProcess: true, checkpoint: `${name}.json`, onProgress });
  const log = readFileSync('games.jsonl', 'utf8');
  expect(seen[0].resumed).toBeGreaterThan(0);
  expect(seen.at(-1).games).toBeGreaterThan(seen[0].resumed);
  expect(timeless(resumed)).toEqual(timeless(await experiment({ ...options, inProcess: true, seed: '7' })));
  expect(games(readFileSync('games.jsonl', 'utf8'))).toMatchObject(games(withoutHashes(log)));
});

const unpacked = (name) => brotliDecompressSync(readFileSync(pathOf(name)));

test('a tuning that raced the wrong way goes on from its first stage, to the result of a fresh run', async () => {
  workIn(folderWith({ checkpoint: unpacked('checkpoint-tune-rules-1.json.br') }));
  const options = {
    players: ['random', 'greedy'],
    vary: { handSize: '1..8' },
    aims: 'choices at least 0.3%, skill gap as large as possible',
    games: 4000,
    inProcess: true,
  };
  const seen = [];
  const resumed = await tuneRules({
    ...options,
    checkpoint: 'checkpoint',
    onProgress: (step) => seen.push(step),
  });
  expect(seen[0].resumed).toBe(8 * 250);
  expect(timeless(resumed)).toEqual(timeless(await tuneRules({ ...options, seed: '7' })));
});

test('its result opens whole, says that it went wrong, and prints an aim that is still read', async () => {
  const saved = JSON.parse(unpacked('tune-rules-reversed-1.json.br'));
  expect(JSON.parse(await renderReport(saved, 'json'))).toEqual(saved);
  const page = await renderReport(saved, 'md');
  expect(page).toContain('misread an aim');
  expect(page).toContain("random's win rate less greedy's");
  expect(page).toContain("--aim 'choices>0.3%'");
});

test('a training checkpoint goes on to the released result and weights', async () => {
  const checkpoint = unpacked('checkpoint-training-1.json.br');
  workIn(folderWith({ checkpoint }));
  const seen = [];
  const result = await runTraining({
    games: 384,
    rules: { maxTurns: 40 },
    against: ['past', 'greedy'],
    measure: ['random'],
    from: 'champion',
    weights: 'trained.weights',
    checkpoint: 'checkpoint',
    onProgress: (step) => seen.push(step),
  });
  expect(seen[0].resumed).toBe(128);
  const { weights, ...saved } = JSON.parse(read('training-1.json'));
  expect(timeless(result)).toMatchObject({ ...timeless(saved), weights: { spec: weights.spec } });
  expect(valuesIn('trained.weights')).toBe('7a00f058bb1b445f');
});

test.each([
  'match',
  'review',
  'series',
  'sprt',
  'sweep',
  'tournament',
  'training',
  'tune-rules',
  'tune-strategy',
])('the result of a %s opens whole', async (kind) => {
  const saved = JSON.parse(read(`${kind}-1.json`));
  expect(JSON.parse(await renderReport(saved, 'json'))).toEqual(saved);
  for (const format of ['md', 'html', 'svg', 'csv'])
    expect(await renderReport(saved, format), format).toMatch(new RegExp(`(seed:? |,)${saved.seed}\\b`));
});

test('a game of a log and of a result can be replayed', async () => {
  const expected = games(read('log-1.jsonl'))[3];
  for (const name of ['log-1.jsonl', 'match-1.json'])
    expect((await replay({ file: pathOf(name), game: 3, inProcess: true })).games).toEqual([expected]);
});

const sha256 = (content) => createHash('sha256').update(content).digest();
const hashOver = (...texts) => sha256(Buffer.concat(texts.map(sha256))).toString('hex');

test.each([
  ["// it's taken from './h.ts'", false],
  ['/* import "./h.ts" */', false],
  ['export const code = "require(\'./h.ts\')";', false],
  ['export const late = () => import(`./h.ts`);', true],
  ["import type { H } from\n  './h';", true],
])(
  'a plugin that says %j is not said to have changed since its hash covered that file',
  async (line, isImport) => {
    const text = `${line}\nexport default { name: 'bot', create: () => ({ choose: (view) => view.legalMoves()[0] }) };`;
    workIn(folderWith({ 'bot.ts': text, 'h.ts': '' }));
    const [hash, older] = [hashFiles(['bot.ts']), hashOver(text, '')];
    expect(hash).toBe(isImport ? older : hashOver(text));
    const options = { ...match, players: ['greedy', './bot.ts'], games: 2 };
    const save = (result) => writeFileSync('r.json', JSON.stringify(result).replaceAll(hash, older));
    const doubts = isImport ? [] : [expect.stringContaining('./bot.ts may have changed')];
    save(await runMatch(options));
    expect((await replay({ file: 'r.json', game: 0, inProcess: true })).warnings).toEqual(doubts);
    save(await runReview(options));
    const { warnings = [] } = await runReview({ ...options, compare: 'r.json' });
    expect(warnings.filter((warning) => /changed|other opponents/.test(warning))).toEqual(doubts);
  },
);

test.each([18, 40])(
  'a checkpoint with no samples refuses an edited bot at %i games, and stays as it is',
  async (count) => {
    workIn(folderWith());
    cpSync(pathOf('resumed'), '.', { recursive: true });
    const { run, ...file } = JSON.parse(read('resumed/logged.json'));
    run.identity.games = count;
    const saved = JSON.stringify({ ...file, sha256: sha256(JSON.stringify(run)).toString('hex'), run });
    writeFileSync('logged.json', saved);
    cpSync('first-pick.ts', 'pick.ts');
    const options = { ...match, players: ['./bot.ts', 'greedy'], games: count, log: 'games.jsonl' };
    const before = contentsOf();
    await expect(runMatch({ ...options, checkpoint: 'logged.json' })).rejects.toThrow(
      'bot now plays its first deals differently',
    );
    expect(contentsOf()).toEqual(before);
  },
);
