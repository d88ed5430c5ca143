import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  cardText,
  createPlayer,
  createRng,
  Game,
  isPlay,
  moveText,
  parsePosition,
  resolveRules,
  runMatch,
} from 'prsi-sim';
import grandmaster from 'prsi-sim/strategies/grandmaster';
import { expect, test } from 'vitest';
import { rangePlayer } from '../support/batch.js';
import { folderWith, ROOT } from '../support/cli.js';
import { runHere } from '../support/here.js';

const SHIPPED = join(ROOT, 'strategies/grandmaster/family.weights');
const match = (players, more) => runMatch({ players, games: 600, seed: 'test', inProcess: true, ...more });
const playerFor = ({ rules }, options) => createPlayer(grandmaster, { rules, rng: createRng('1'), options });
const chancesIn = (game, options) =>
  Object.fromEntries(
    playerFor(game, options)
      .analyse(game.view)
      .map(({ move, chance }) => [moveText(move), chance]),
  );

/** Seat 1 is to play on a nine of acorns, and every card is known. */
function flipped(hands) {
  const named = `${hands} 9A`.match(/\w\w/g);
  const others = Array.from({ length: 32 }, (_, card) => cardText(card)).filter(
    (card) => !named.includes(card),
  );
  const known = `${others.join(' ')} ${hands.replace(',', '')}`;
  return parsePosition(`hands ${hands}; pile 9A; talon ${others.join(' ')}; seat 1; known ${known}`, {
    recycle: 'flip',
  });
}

test.each(['family', 'further'])('its weights %s are under 3 MB', (name) => {
  expect(statSync(SHIPPED.replace('family.', `${name}.`)).size).toBeLessThan(3e6);
});

test.each([
  ['champion', { preset: 'pub', games: 300 }, 0.55],
  ['greedy', {}, 0.62],
  ['greedy', { preset: 'faraon' }, 0.62],
  ['greedy', { preset: 'maumau' }, 0.62],
  ['greedy', { rules: { players: 3 }, games: 3000 }, 0.345],
  ['greedy', { rules: { several: 'on', cards: { K: 'again', 9: 'draw3', TB: 'joker+cancel' } } }, 0.56],
  ['mcts', { rules: { drawUntilPlayable: true, playAfterDraw: true, firstCard: 'plain' } }, 0.7],
  ['mcts', { preset: 'maumau', rules: { playAfterDebt: true, debts: 'double' } }, 0.62],
  ['greedy', { rules: { players: 3, cards: { O: 'reverse' }, answers: { 7: '7+O' } }, games: 3000 }, 0.345],
])('it beats %s under %j @slow', async (opponent, setup, least) => {
  expect((await match(['grandmaster', opponent], setup)).players[0].winRate).toBeGreaterThan(least);
});

test('it finishes its games against itself where a draw takes many cards @slow', async () => {
  const rules = { drawUntilPlayable: true };
  expect((await match(['grandmaster', 'grandmaster'], { rules })).unfinished).toBe(0);
});

test('the kernel does not change its games', async () => {
  const [fast, plain] = await Promise.all(
    [true, false].map((kernel) =>
      match(['grandmaster', 'mcts:iterations=10'], { preset: 'pub', games: 40, kernel }),
    ),
  );
  expect([fast.players, fast.turns]).toEqual([plain.players, plain.turns]);
});

test.each([2, 3, 4, 5])('level %i beats the one below @slow', async (level) => {
  const { players } = await match(
    [level, level - 1].map((one) => `grandmaster:level=${one}`),
    { games: 2000 },
  );
  expect(players[0].interval[0]).toBeGreaterThan(0.5);
});

test('a beginner plays whenever it can', () => {
  const game = new Game({});
  const player = playerFor(game, { level: 1 });
  for (let deal = 0; deal < 50; deal++) {
    for (game.deal('1', deal); !game.over; ) {
      const move = player.choose(game.view);
      expect(isPlay(move)).toBe(game.playable !== 0);
      game.play(move);
    }
  }
});

test('brisk games take at most half the turns @slow', async () => {
  // A few very long games carry the mean, so it takes many to measure it.
  const [brisk, usual] = await Promise.all(
    ['grandmaster:brisk=true', 'grandmaster'].map((name) =>
      match([name, name], { games: 20_000, inProcess: false }),
    ),
  );
  expect(brisk.turns.mean).toBeLessThan(usual.turns.mean / 2);
});

test.each([2, 4])('with %i players, the chances for its first move come true @slow', (players) => {
  const game = new Game({ players });
  const player = playerFor(game);
  const halves = [0, 1].map(() => ({ games: 0, gap: 0 }));
  for (let deal = 0; deal < 1500; deal++) {
    const first = player.choose(game.deal('calibration', deal).view);
    const { chance } = player.analyse(game.view).find(({ move }) => move === first);
    while (!game.over) game.play(player.choose(game.view));
    const half = halves[Number(chance > 1 / players)];
    half.games++;
    half.gap += Number(game.winner === 0) - chance;
  }
  for (const { games, gap } of halves) expect(Math.abs(gap / games)).toBeLessThan(0.06);
});

test('its level and haste do not change its judgement', () => {
  for (const game of [new Game({}).deal('1', 3), flipped('9B AB 9H, 9L OL KL 8L')])
    expect(chancesIn(game, { level: 1, brisk: true })).toEqual(chancesIn(game));
});

test('it knows a forced win, and a move that loses by force', () => {
  expect(chancesIn(flipped('9B AB AH, 9L OL KL'))).toMatchObject({ '9L': 1 });
  const chances = chancesIn(flipped('KB, 9B OL 8L TL'));
  expect([chances['9B'], chances['OL:B'], chances['OL:L'] > 0]).toEqual([0, 0, true]);
});

test.each(['standard', 'pub', 'faraon'])('under %s, its move heads its chances @cases', (preset) => {
  const game = new Game(resolveRules({}, preset));
  const player = playerFor(game);
  for (let deal = 0; deal < 30; deal++) {
    for (game.deal('1', deal); !game.over; ) {
      const [best] = player.analyse(game.view).sort((a, b) => b.chance - a.chance);
      expect(player.choose(game.view)).toBe(best.move);
      game.play(best.move);
    }
  }
});

test('of two overs, it plays the one that may not be last', () => {
  const game = parsePosition('hands OH OL, ??????; pile 8B', { cards: { OL: 'notLast' } });
  expect(moveText(playerFor(game).choose(game.view))).toMatch(/^OL/);
  expect(chancesIn(game)['OL:H']).toBeGreaterThan(chancesIn(game)['OH:H']);
});

test('its search under a flip beats the network alone @slow', async () => {
  const { players } = await match(['grandmaster', 'grandmaster:endgame=0'], { preset: 'krejca', games: 400 });
  expect(players[0].interval[0]).toBeGreaterThan(0.5);
});

test('with search, it plays legally under wider rules, and rates moves otherwise', () => {
  const rules = resolveRules({ players: 3, maxTurns: 40 }, 'faraon');
  const options = { level: 5, brisk: false, endgame: 1, search: 6, weights: '', anyRules: false };
  const { fault, log } = rangePlayer(Array(3).fill(grandmaster), Array(3).fill(options), rules, {
    seed: '1',
    log: true,
  })(0, 2);
  expect([fault, log.trim().split('\n').length]).toEqual([undefined, 6]);
  const game = new Game({}).deal('1', 3);
  expect(chancesIn(game, { search: 30 })).not.toEqual(chancesIn(game));
});

test.each([
  ['--a champion:weights=own', 'is for grandmaster, and champion has another network'],
  ['--a grandmaster:weights=other', 'is for champion, and grandmaster has another network'],
  ['--a grandmaster:weights=cut', 'is damaged'],
  ['--a grandmaster:level=6', 'level must be'],
])('%s is refused', async (flags, reason) => {
  const own = readFileSync(SHIPPED);
  const other = readFileSync(join(ROOT, 'strategies/champion/presets.weights'));
  const { status, stderr } = await runHere(`${flags} --games 2 --in-process`, {
    cwd: folderWith({ own, other, cut: own.subarray(0, 9999) }),
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining(reason)]);
});
