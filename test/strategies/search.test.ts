import { createRng, moveText, parsePosition, runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';
import { defaultsOf } from '../../dist/src/engine/input/settings.js';
import { loadBuiltIn } from '../../dist/src/host/plugins/load.js';

test.each(['mc', 'mcts'])('%s finds the sure win that greedy misses', async (name) => {
  // The opponent cannot answer an ace, as the other three are on the pile.
  const game = parsePosition('hands 8H AH, ?; pile AL AA AB 9H');
  const choice = async (source) => {
    const strategy = await loadBuiltIn(source);
    const context = { rules: game.rules, rng: createRng('1'), options: defaultsOf(strategy.options ?? {}) };
    return moveText(strategy.create(context).choose(game.view));
  };
  expect([await choice('greedy'), await choice(name)]).toEqual(['8H', 'AH']);
});

test.each(['mc:playouts=100', 'mcts:iterations=100'])('%s beats greedy @slow', async (search) => {
  const { best } = await runMatch({ players: [search, 'greedy'], games: 6000, seed: 'search' });
  expect(best).toBe(0);
});
