// Files as the release of commit 6720eb8 wrote them. They must stay readable, so they are never regenerated.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import {
  advise,
  renderReport,
  replay,
  runMatch,
  runReview,
  runSeries,
  runSweep,
  runTraining,
} from 'prsi-sim';
import { expect, test } from 'vitest';
import { readLink } from '../../src/web/state/link.js';
import { KEPT, PREFERENCES, SITTING } from '../../src/web/state/storage.js';
import { folderWith, ROOT, timeless, workIn } from '../support/cli.js';
import { runJsonHere } from '../support/here.js';

const FOLDER = join(ROOT, 'test/fixtures/formats/6720eb8');
const read = (name) => readFileSync(join(FOLDER, name), 'utf8');
const saved = (name) => JSON.parse(read(`${name}.json`));
const unpacked = (name) => brotliDecompressSync(readFileSync(join(FOLDER, `${name}.br`)));

/** The files name one another by their paths from the working directory. */
function workInCopy(files = {}) {
  cpSync(FOLDER, workIn(folderWith(files)), { recursive: true });
}

test.each([
  'match',
  'review-game',
  'review-log',
  'review-match',
  'review-person',
  'series',
  'sprt',
  'sweep',
  'tournament',
  'training',
  'tune-rules',
  'tune-strategy',
])('the result %s opens whole', async (name) => {
  expect(JSON.parse(await renderReport(saved(name), 'json'))).toEqual(saved(name));
  for (const format of ['md', 'html', 'svg', 'csv'])
    expect(await renderReport(saved(name), format), format).toMatch(/(seed:? |,)7\b/);
});

test.each([
  ['match', '--a grandmaster --b greedy --rules house.toml --games 4'],
  ['review-log', 'review games.jsonl --player 1'],
  ['review-game', 'review games.jsonl --player 1 --game 1'],
  ['review-person', 'review person.jsonl'],
])('the rule file or the log behind %s gives that result again', async (name, line) => {
  workInCopy();
  // The last digit of a sum depends on its order.
  const expected = JSON.parse(JSON.stringify(timeless(saved(name))), (_, value) =>
    typeof value === 'number' ? expect.closeTo(value, 9) : value,
  );
  expect(await runJsonHere(`${line} --seed 7 --in-process`)).toMatchObject(expected);
});

test.each(['games.jsonl', 'person.jsonl'])('each game of %s is replayed', async (name) => {
  for (const record of read(name).trimEnd().split('\n').map(JSON.parse)) {
    const { games } = await replay({ file: join(FOLDER, name), game: record.game, inProcess: true });
    expect(record).toMatchObject(games[0]);
  }
});

const pair = { players: ['greedy', 'random'] };
const sweep = {
  pairs: 'greedy/random,krejca/random',
  vary: { handSize: [3, 5], 'cards.K': ['plain', 'draw4'] },
};
const external = { players: ['exec:node external.cjs', 'greedy'], moveTimeout: 100 };

test.each([
  ['plugin', runMatch, { players: ['./bot.ts', 'greedy'], games: 40 }],
  ['external', runMatch, { ...external, games: 40 }],
  ['review', runReview, { players: ['random', 'greedy'], games: 60 }],
  ['series', runSeries, { ...pair, series: 'points', count: 20 }],
  ['sweep', runSweep, { ...sweep, games: 400 }],
])('the checkpoint %s goes on to the result of a fresh run @cases', async (name, experiment, options) => {
  workInCopy();
  const seen = [];
  const onProgress = (step) => seen.push(step);
  const checkpoint = `${name}.checkpoint`;
  const resumed = await experiment({ ...options, inProcess: true, checkpoint, onProgress });
  expect(seen[0].resumed).toBeGreaterThan(0);
  expect(seen.at(-1).games).toBeGreaterThan(seen[0].resumed);
  expect(timeless(resumed)).toEqual(timeless(await experiment({ ...options, inProcess: true, seed: '7' })));
});

test.each([
  ['plugin', 'pick.ts', ['moves[0]', 'moves.at(-1)'], { players: ['./bot.ts', 'greedy'] }],
  ['external', 'external.cjs', ['legal[0]', 'legal.at(-1)'], external],
])('the checkpoint %s does not go on if %s plays otherwise', async (name, file, edit, options) => {
  workIn(folderWith({ [file]: read(file).replace(...edit) }));
  cpSync(FOLDER, '.', { recursive: true, force: false });
  await expect(
    runMatch({ ...options, games: 40, inProcess: true, checkpoint: `${name}.checkpoint` }),
  ).rejects.toThrow(/changed|differently/);
});

test("a grandmaster's weights play the games that they did", async () => {
  workInCopy({ 'grandmaster.weights': unpacked('grandmaster.weights') });
  const line = '--a grandmaster:weights=grandmaster.weights,anyRules=true --b greedy --rules house.toml';
  expect(await runJsonHere(`${line} --games 20 --seed 7 --in-process`)).toMatchObject(
    timeless(saved('weights-match')),
  );
});

test("a grandmaster's training goes on to the released curve and weights @slow", async () => {
  workIn(folderWith({ checkpoint: unpacked('training.checkpoint'), old: unpacked('grandmaster.weights') }));
  const rules = { maxTurns: 12 };
  const seen = [];
  const { curve } = await runTraining({
    for: 'grandmaster',
    games: 1024,
    rules,
    against: ['self', 'greedy'],
    measure: ['random'],
    weights: 'new',
    checkpoint: 'checkpoint',
    threads: 1,
    onProgress: (step) => seen.push(step),
  });
  expect([seen[0].resumed, curve]).toEqual([512, saved('training').curve]);
  const asked = { position: 'hands 7H 9L OB 9A, ? ? ?; pile 8L 9H', rules, seed: '7', inProcess: true };
  const ratings = async (file) => (await advise({ ...asked, strategy: `grandmaster:weights=${file}` })).moves;
  expect(await ratings('new')).toEqual(await ratings('old'));
});

test("the table's storage opens whole", () => {
  const stored = saved('storage');
  for (const store of [PREFERENCES, SITTING])
    expect(store.read(JSON.stringify(stored[store.key]))).toMatchObject(stored[store.key]);
  expect(KEPT.read(JSON.stringify(stored[KEPT.formerKey]))).toMatchObject([stored[KEPT.formerKey]]);
});

test("the table's links mean what they did", () => {
  for (const [link, meaning] of Object.entries(saved('links'))) expect(readLink(link)).toMatchObject(meaning);
});
