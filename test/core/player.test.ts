import { createRequire } from 'node:module';
import { join } from 'node:path';
import * as api from 'prsi-sim';
import * as core from 'prsi-sim/core';
import mcts from 'prsi-sim/strategies/mcts';
import { expect, test } from 'vitest';
import { folderWith } from '../support/cli.js';

const { createPlayer, createRng, Game } = core;
const setup = { rules: {}, rng: createRng('1') };

test('prsi-sim exports all of the core', () => {
  expect(api).toMatchObject({ ...core });
});

test.each(['strategies/lib/root', 'strategies/champion/node', 'dist/src/sim/table.js'])(
  'prsi-sim/%s is private',
  (path) => {
    expect(() => createRequire(import.meta.url).resolve(`prsi-sim/${path}`)).toThrow(
      'is not defined by "exports"',
    );
  },
);

test('a player gets whole rules, and its options as on the command line', () => {
  const seen = [];
  const strategy = { ...mcts, create: (context) => seen.push(context) && { choose: () => 0 } };
  createPlayer(strategy, { ...setup, rules: { handSize: 5 }, options: { Iterations: '2k' } });
  expect(seen[0].rules).toEqual(core.resolveRules({ handSize: 5 }));
  expect(seen[0].options).toEqual({ iterations: 2000, exploration: 0.1, trust: 0.3, pass: false });
});

test.each([
  [mcts, { ...setup, options: { iterations: 0 } }, 'mcts: option iterations must be a whole number from 1'],
  [mcts, { ...setup, options: { iteration: 5 } }, 'Did you mean iterations?'],
  [mcts, { ...setup, option: {} }, 'Did you mean options?'],
  [mcts, { ...setup, rules: { handSize: 9 } }, 'rule handSize must be'],
  [mcts, { rules: {} }, 'a player needs rules and an rng'],
  [mcts, { ...setup, options: 'iterations=5' }, 'options must be an object'],
  ['mcts', setup, "from 'prsi-sim/strategies/mcts'"],
  [{}, setup, 'this is no strategy'],
])('createPlayer refuses mistake %#', (strategy, given, message) => {
  expect(() => createPlayer(strategy, given)).toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringContaining(message) }),
  );
});

test('newGame is called once a game, whether or not the caller remembers it', () => {
  const calls = [];
  const choose = (view) => calls.push('move') && view.legalMoves()[0];
  const player = createPlayer(
    { name: 'counter', create: () => ({ newGame: () => calls.push('new'), choose }) },
    setup,
  );
  const game = new Game();
  for (const deal of [0, 1, 2]) {
    game.deal('1', deal);
    if (deal === 1) player.newGame();
    for (let turn = 0; turn < 2; turn++) game.play(player.choose(game.view));
  }
  expect(calls.join(' ')).toBe('new move move new move move new move move');
});

const importing = (name) =>
  `import { createPlayer } from 'prsi-sim/core'; import base from 'prsi-sim/strategies/${name}'; export default`;
const requiring = (name) =>
  `const { createPlayer } = require('prsi-sim/core'); const base = require('prsi-sim/strategies/${name}').default; module.exports =`;

test.each([
  ['bot.ts', 'greedy', importing],
  ['bot.ts', 'champion', importing],
  ['bot.mjs', 'champion', importing],
  ['bot.cjs', 'mcts', requiring],
  ['bot.cjs', 'champion', requiring],
])('a plugin %s outside any project can play as %s @cases', async (file, name, opening) => {
  const code = `${opening(name)} { name: 'bot', create: ({ rules, rng }) => createPlayer(base, { rules, rng }) };`;
  const turnsOf = async (player) =>
    (await api.runMatch({ players: [player, 'random'], games: 20, seed: '1', inProcess: true })).turns;
  expect(await turnsOf(join(folderWith({ [file]: code }), file))).toEqual(await turnsOf(name));
});
