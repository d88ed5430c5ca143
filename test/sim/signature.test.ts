// A speed-up must leave these as they are. If one changes, every stored seed means other games.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { batchPlayer } from '../support/batch.js';

const HOUSE = {
  recycle: 'flip',
  redSevenReturns: true,
  greenKing: 'stack',
  eightReverses: true,
  playAfterDraw: true,
};

test.each([
  ['ace-first random', {}, 500],
  ['greedy krejca random random', { ...HOUSE, finish: 'places', handSize: 6 }, 100],
  ['mc mcts', { handSize: 8 }, 10],
])('seeded play of %s', async (lineup, rules, deals) => {
  const play = await batchPlayer(lineup.split(' '), rules, { log: true });
  expect(createHash('sha256').update(play(0, deals).log).digest('hex').slice(0, 16)).toMatchSnapshot();
});
