import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runMatch, runSweep } from 'prsi-sim';
import { expect, test } from 'vitest';
import { readingsOf, sampleOf } from '../../dist/src/experiments/variants/metrics.js';
import { batchPlayer, gamesOf } from '../support/batch.js';
import { folderWith } from '../support/cli.js';
import { DECK, isOver, ReferenceGame } from '../support/reference-game.js';

const SETUP = { players: ['greedy', 'random'], games: 600, seed: '1', inProcess: true };

/** Follows a logged game with the reference rules, which are fed the cards that the log says were drawn. */
function watch(rules, { hands, top, moves, winner }) {
  const dealt = [...hands.flat(), top];
  const talon = DECK.filter((card) => !dealt.includes(card));
  const game = new ReferenceGame(rules, hands, [top, ...talon]);
  let choices = 0;
  let isComeback = false;
  for (const { move, drawn } of moves) {
    const ways = game.playable.reduce((sum, card) => sum + (isOver(card) && game.hand.length > 1 ? 4 : 1), 0);
    if (ways > 1) choices++;
    game.draw = () => {
      game.hand.push(...drawn);
      return drawn;
    };
    game.move(move);
    const held = game.hands.map((hand) => hand.length);
    if (winner !== null && held[winner] - Math.min(...held) >= 3) isComeback = true;
  }
  return { choices, isComeback };
}

async function metricsFromLog(changes) {
  const log = join(folderWith(), 'games.jsonl');
  const { rules } = await runMatch({ ...SETUP, rules: changes, log });
  const games = gamesOf(readFileSync(log, 'utf8')).map((game) => ({ ...game, ...watch(rules, game) }));
  const total = (of) => games.reduce((sum, game) => sum + Number(of(game)), 0);
  const lengths = games.map(({ moves }) => moves.length).sort((a, b) => a - b);
  const winsOf = (player) => total(({ lineup, winner }) => lineup[winner] === player);
  const finished = total(({ winner }) => winner !== null);
  const turns = total(({ moves }) => moves.length);
  const seatWins = Array.from({ length: rules.players }, (_, seat) => total(({ winner }) => winner === seat));
  return {
    seatAdvantage: (total(({ winner }) => winner === 0) - finished / rules.players) / games.length,
    skillGap: (winsOf(0) - winsOf(1)) / games.length,
    meanTurns: turns / games.length,
    medianTurns: lengths[Math.ceil(0.5 * games.length) - 1],
    p95Turns: lengths[Math.ceil(0.95 * games.length) - 1],
    choices: total(({ choices }) => choices) / turns,
    comebacks: total(({ isComeback }) => isComeback) / finished,
    unfinished: 1 - finished / games.length,
    seatSpread: (Math.max(...seatWins) - Math.min(...seatWins)) / games.length,
  };
}

test.each([
  { handSize: 6 },
  { maxTurns: 20 },
  { players: 3, finish: 'places' },
  { players: 4, playAfterDraw: true, redSevenReturns: true, eightReverses: true },
])('every metric of %j is what the log shows @cases', async (changes) => {
  const vary = Object.fromEntries(Object.entries(changes).map(([rule, value]) => [rule, [value]]));
  const { base, variants } = await runSweep({ ...SETUP, vary });
  const [before, after] = [await metricsFromLog({}), await metricsFromLog(changes)];
  const usual = Object.keys(after).filter((metric) => metric !== 'seatSpread' || 'players' in changes);
  expect(Object.keys(base)).toEqual(usual);
  for (const [metric, { value, interval, difference }] of Object.entries(variants[0].metrics)) {
    expect(base[metric].value, metric).toBeCloseTo(before[metric], 10);
    expect(value, metric).toBeCloseTo(after[metric], 10);
    expect(difference.value, metric).toBeCloseTo(after[metric] - before[metric], 10);
    expect(interval[0] <= value && value <= interval[1], metric).toBe(true);
  }
});

test('a difference is paired: a rule that seldom matters has a narrow one', async () => {
  const { variants } = await runSweep({ ...SETUP, games: 10_000, vary: { recycle: 'flip' } });
  const width = ({ interval }) => interval[1] - interval[0];
  const { skillGap } = variants[0].metrics;
  expect(width(skillGap.difference)).toBeLessThan(width(skillGap) / 2);
});

test('a single group of deals gets an interval that is at least as wide as it should be', async () => {
  const play = await batchPlayer(['greedy', 'random']);
  const metrics = ['seatAdvantage', 'skillGap', 'meanTurns'];
  const groups = Array.from({ length: 20 }, (_, at) => play(100 * at, 100 * at + 100).tally);
  const proper = readingsOf(metrics, sampleOf(groups));
  const rough = readingsOf(metrics, sampleOf([play(0, 2000).tally]));
  for (const metric of metrics) expect(rough[metric].interval[1]).toBeGreaterThan(proper[metric].interval[1]);
});

test("a player's option varies, and only the metrics asked for are given", async () => {
  const result = await runSweep({ ...SETUP, vary: { 'B.pass': '' }, metrics: ['skill-gap'] });
  expect(result.matches.map(({ players }) => players[1].options.pass).toSorted()).toEqual([false, true]);
  expect(Object.keys(result.variants[0].metrics)).toEqual(['skillGap']);
});

test('impossible combinations are skipped', async () => {
  const { variants, skipped } = await runSweep({
    ...SETUP,
    games: 20,
    vary: { players: '4,5', handSize: '6..7' },
  });
  expect(variants).toHaveLength(3);
  expect(skipped).toEqual([
    { values: { players: 5, handSize: 7 }, reason: expect.stringContaining('at most 31') },
  ]);
});

test.each([
  [{ maxTurns: '1..10001' }, 'limit of 10000 variants'],
  [{ maxTurns: '1..1e15' }, 'limit of 10000 variants'],
  [{ maxTurns: '1..2000', handSize: '' }, 'limit of 10000 variants'],
  [{ handSize: '6..3' }, 'must run upwards'],
  [{ handSize: '3,3' }, 'twice'],
  [{ handSize: '3', 'hand-size': '4' }, 'varied twice'],
  [{ 'c.pass': '' }, 'not named'],
  [{ players: '6', handSize: '8' }, 'every variant is impossible'],
  [{}, 'say what to vary'],
])('the grid %j is refused', async (vary, message) => {
  await expect(runSweep({ ...SETUP, vary })).rejects.toThrow(message);
});
