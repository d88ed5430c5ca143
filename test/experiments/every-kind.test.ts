// What every kind of experiment promises. The fixtures are as each format's first version wrote them, and are never regenerated.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runMatch, runReview, runSeries, runSweep, runTournament, tuneRules, tuneStrategy } from 'prsi-sim';
import { beforeAll, describe, expect, test } from 'vitest';
import { commandFor, documentOf, rowsOf } from '../../dist/src/report/present.js';
import { abortAt, folderWith, ROOT, runJson, timeless } from '../support/cli.js';

const players = ['greedy', 'random'];
const GRID = { players, vary: { handSize: '3..5', aceCounter: '' } };
const KINDS = {
  sprt: [runMatch, { players: ['greedy', 'ace-first'], sprt: { elo1: 10, alpha: 0.1 }, preset: 'pub' }],
  tournament: [
    runTournament,
    {
      players: [...players, 'krejca', 'random:pass=true'],
      rules: { players: 3 },
      games: 300,
      gauntlet: true,
    },
  ],
  sweep: [runSweep, { players, vary: { players: '2,3', 'b.pass': 'true' }, preset: 'klein', games: 301 }],
  'tune-rules': [tuneRules, { ...GRID, aims: 'seat advantage under 2.5, comebacks max', games: 4000 }],
  'tune-strategy': [
    tuneStrategy,
    { strategy: 'random:pass=true', against: ['greedy', 'krejca'], games: 4000 },
  ],
  series: [runSeries, { players: [...players, 'krejca'], series: 'loser-more', maxGames: 12, count: 300 }],
  review: [
    runReview,
    {
      players: [...players, 'krejca'],
      player: 'c',
      compare: 'ace-first',
      judge: 'mc:playouts=2',
      games: 300,
    },
  ],
};

function numbersIn(value) {
  if (typeof value === 'number') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(numbersIn) : [];
}

/** A review's gains decide the order of its kinds, and with it the last digits of their sums. */
function costliestFirst(review) {
  const order = [...review.kinds.keys()].sort(
    (a, b) => review.kinds[b].lossPerGame - review.kinds[a].lossPerGame,
  );
  const kinds = order.map((at) => review.kinds[at]);
  const groups = review.groups.map((group) => ({ ...group, losses: order.map((at) => group.losses[at]) }));
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(9)) : value);
  return JSON.parse(JSON.stringify({ ...review, kinds, groups }, rounded));
}

describe.each(Object.entries(KINDS))('%s', (name, [experiment, own]) => {
  const options = { ...own, seed: '7', inProcess: true };
  let whole = {};
  let games = 0;
  beforeAll(async () => {
    const onProgress = (progress) => {
      games = progress.games;
    };
    whole = timeless(await experiment({ ...options, onProgress }));
  });

  test('its derived command gives the same result on two threads as one thread did @cases', async () => {
    const line = commandFor(whole).replace('prsi-sim ', '');
    expect(timeless(await runJson(`${line} --threads 2`, { cwd: folderWith() }))).toEqual(whole);
  });

  test('each abort gives a partial result, and the checkpoint leads on to the whole one @cases', async () => {
    const checkpoint = join(folderWith(), 'run.json');
    for (const share of [0.0001, 0.03, 0.4, 0.9]) {
      const error = await abortAt(share * games, experiment, { ...options, checkpoint });
      expect(error).toMatchObject({ name: 'AbortError', partial: { kind: whole.kind, partial: true } });
      expect(numbersIn(error.partial).filter((number) => !Number.isFinite(number))).toEqual([]);
      const shown = JSON.stringify([documentOf(error.partial), rowsOf(error.partial)]);
      expect(shown).not.toMatch(/NaN|undefined|Infinity/);
    }
    const seen = [];
    const resumed = await experiment({ ...options, checkpoint, onProgress: (step) => seen.push(step) });
    expect(seen[0].resumed).toBeGreaterThanOrEqual(0.9 * games);
    expect(timeless(resumed)).toEqual(whole);
  });

  test('its first stored format is still written and shown', () => {
    const saved = JSON.parse(readFileSync(join(ROOT, `test/fixtures/formats/${name}-1.json`), 'utf8'));
    // A tuning's race is as it was, but its finalists now get more games where a limit is in doubt.
    const { finalists: _finalists, matches: _matches, gamesPlayed: _games, ...race } = saved;
    const [now, then] = [whole, timeless(name === 'tune-rules' ? race : saved)].map((one) =>
      name === 'review' ? costliestFirst(one) : one,
    );
    expect(now).toMatchObject(then);
    expect(commandFor(saved)).toBe(commandFor(whole));
    const { verdict } = documentOf({ ...whole, timing: saved.timing });
    expect(documentOf(saved).verdict).toContain(
      name === 'tune-rules' ? 'handSize=5 aceCounter=false' : verdict,
    );
  });
});

test.each([
  [runSweep, { ...GRID, games: 40 }],
  [tuneRules, { ...GRID, aims: 'skill gap max', games: 4000 }],
  [tuneStrategy, { strategy: 'mc:playouts=1', vary: { trust: '', pass: '' }, games: 700 }],
])('a checkpoint is refused when the axes come in another order (%#)', async (experiment, own) => {
  const options = { ...own, seed: '7', inProcess: true, checkpoint: join(folderWith(), 'run.json') };
  await abortAt(1, experiment, options);
  const vary = Object.fromEntries(Object.entries(own.vary).reverse());
  await expect(experiment({ ...options, vary })).rejects.toThrow('is from another run');
});
