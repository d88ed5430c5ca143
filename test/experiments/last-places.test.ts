import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderReport, runMatch, runSweep, tuneRules } from 'prsi-sim';
import { expect, test } from 'vitest';
import { folderWith, timeless } from '../support/cli.js';

const RUNNING = { players: ['greedy', 'random'], seed: '1', inProcess: true };
const rules = { players: 3, finish: 'places' };

test.each([
  [2, 20],
  [3, 1000],
  [4, 50],
])('the last places of %i players, within %i turns, are those of the log', async (players, maxTurns) => {
  const log = join(folderWith(), 'games.jsonl');
  const options = { ...RUNNING, rules: { ...rules, players, maxTurns }, games: 240 };
  const result = await runMatch({ ...options, log });
  const games = readFileSync(log, 'utf8').trim().split('\n').map(JSON.parse);
  const lost = (seatIn) => games.filter((game) => game.places[seatIn(game)] === players).length;
  for (let at = 0; at < players; at++) {
    expect(result.seats[at].last).toMatchObject({ games: lost(() => at), value: lost(() => at) / 240 });
    expect(result.players[at].last.games).toBe(lost(({ lineup }) => lineup.indexOf(at)));
  }
  // Without a log, the kernel plays.
  expect(timeless(await runMatch(options))).toEqual(timeless(result));
});

test('a sweep measures them unasked, as its matches count them', async () => {
  const result = await runSweep({ ...RUNNING, rules, vary: { handSize: [3, 4] }, games: 600 });
  expect(result.addedMetrics).toEqual(['seatSpread', 'lastSeatSpread', 'lastSkillGap']);
  const [{ metrics }] = result.variants;
  const [{ seats, players }] = result.matches;
  const rates = seats.map(({ last }) => last.value);
  expect(metrics.lastSeatSpread.value).toBeCloseTo(Math.max(...rates) - Math.min(...rates), 10);
  expect(metrics.lastSkillGap.value).toBeCloseTo(players[1].last.value - players[0].last.value, 10);
  expect(await renderReport(result, 'md')).toContain('Fairest in last places');
});

test('they need every variant to be played for places', async () => {
  const options = { ...RUNNING, rules, vary: { finish: '' }, games: 60 };
  expect((await runSweep(options)).addedMetrics).toEqual(['seatSpread']);
  await expect(runSweep({ ...options, metrics: ['lastSkillGap'] })).rejects.toThrow('finish=places');
});

test('a variant in which hardly anybody is last is not fair in that', async () => {
  const options = { ...RUNNING, rules, vary: { maxTurns: [25] }, games: 4000 };
  const result = await tuneRules({ ...options, aims: 'fair in last places within 10' });
  expect(2 * result.matches[0].unfinished).toBeLessThan(4000);
  expect(result.finalists[0].meetsAims).toBe('no');
  expect(await renderReport(result, 'md')).toContain('nobody was last');
});

const BOT = "export default { name: 'bot', create: () => ({ choose: (view) => view.legalMoves()[0] }) };";

test.each([
  ['match', runMatch, {}],
  ['sweep', runSweep, { vary: { handSize: [3, 4] } }],
])('a %s goes on from a checkpoint without them, and leaves them out', async (_, experiment, more) => {
  const folder = folderWith({ 'bot.ts': BOT });
  const checkpoint = join(folder, 'run.json');
  const options = { ...RUNNING, ...more, players: [join(folder, 'bot.ts'), 'greedy'], rules };
  await experiment({ ...options, games: 60, checkpoint });
  const withoutLasts = (key, value) => (key.startsWith('last') || key === 'addedMetrics' ? undefined : value);
  const { run, ...file } = JSON.parse(readFileSync(checkpoint, 'utf8'), withoutLasts);
  const sha256 = createHash('sha256').update(JSON.stringify(run)).digest('hex');
  writeFileSync(checkpoint, JSON.stringify({ ...file, sha256, run }));
  const resumed = await experiment({ ...options, games: 120, checkpoint });
  expect(JSON.stringify(resumed)).not.toMatch(/"last/);
  const fresh = await experiment({ ...options, games: 120 });
  expect(timeless(resumed)).toMatchObject(JSON.parse(JSON.stringify(timeless(fresh)), withoutLasts));
});
