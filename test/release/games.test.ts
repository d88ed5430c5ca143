// The snapshots were taken on the released code. If one changes, a stored seed means other games.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { advise, runMatch, runSeries, runSweep, runTraining } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/cli.js';
import { valuesIn } from '../support/weights.js';

const signature = (content) => createHash('sha256').update(content).digest('hex').slice(0, 16);
/** The rules that came after the snapshots, as a log gives their defaults. */
const LATER_RULES =
  ',"several":"off","drawUntilPlayable":false,"playAfterDebt":false,"debts":"add","cards":{},"answers":{}';
const asReleased = (text) => String(text).replaceAll(LATER_RULES, '');
const running = { seed: 'release', inProcess: true };

const RULE_SETS = {
  standard: {},
  pub: { recycle: 'flip', redSevenReturns: true },
  strict: {
    players: 3,
    sevenPenalty: 3,
    sevenCounter: false,
    aceCounter: false,
    overOnOver: false,
    voluntaryDraw: false,
    firstCard: 'inert',
    greenKing: 'draw',
    noSevenLast: true,
  },
  house: {
    players: 4,
    handSize: 6,
    playAfterDraw: true,
    redSevenReturns: true,
    greenKing: 'stack',
    eightReverses: true,
    finish: 'places',
    maxTurns: 120,
  },
  crowded: { players: 6, handSize: 5, recycle: 'flip', eightReverses: true, maxTurns: 60 },
};

/** Each built-in, and the games that it plays under each rule set. */
const STRATEGIES = {
  random: 240,
  'random:pass=true': 240,
  krejca: 240,
  'ace-first': 240,
  greedy: 240,
  'mc:playouts=60': 24,
  'mc:playouts=30,pass=true,trust=0': 12,
  mcts: 12,
  'mcts:iterations=150,exploration=1,pass=true': 12,
  champion: 24,
  'champion:search=6': 6,
};

describe.each(Object.entries(STRATEGIES))('%s', (spec, games) => {
  test('plays the released games', async () => {
    const log = join(folderWith(), 'games.jsonl');
    const signatures = {};
    for (const [name, rules] of Object.entries(RULE_SETS)) {
      await runMatch({ ...running, players: [spec, 'random'], rules, games, log });
      signatures[name] = signature(asReleased(readFileSync(log)));
    }
    expect(signatures).toMatchSnapshot();
  });
});

test.each(['mc', 'mcts', 'champion', 'champion:search=20'])(
  '%s gives the released advice',
  async (strategy) => {
    const position = 'hands 7H 9L OB 9A, ? ? ?; pile 8L 9H';
    expect((await advise({ ...running, strategy, position })).moves).toMatchSnapshot();
  },
);

test.each(['winner-fewer', 'loser-more'])('the series %s is as released', async (series) => {
  const log = join(folderWith(), 'games.jsonl');
  const result = await runSeries({
    ...running,
    players: ['greedy', 'krejca', 'random'],
    series,
    count: 30,
    log,
  });
  expect([
    signature(asReleased(readFileSync(log))),
    result.players.map(({ wins }) => wins),
  ]).toMatchSnapshot();
});

test('a sweep measures what it did', async () => {
  const vary = { players: [2, 4], finish: '', playAfterDraw: '' };
  const result = await runSweep({ ...running, players: ['greedy', 'random'], vary, games: 400 });
  const figures = result.variants.map(({ metrics: { seatSpread, ...released } }) =>
    Object.values(released)
      .map(({ value }) => value.toFixed(4))
      .join(' '),
  );
  expect(figures).toMatchSnapshot();
});

test.each(['presets', 'random'])('training on the mix %s gives the released weights', async (mix) => {
  const weights = join(folderWith(), 'weights');
  const against = ['self', 'past', 'krejca'];
  const { curve } = await runTraining({
    for: 'champion',
    seed: 'release',
    mix,
    games: 256,
    against,
    measure: ['random'],
    weights,
  });
  expect([valuesIn(weights), curve.map((point) => point.against[0].wins)]).toMatchSnapshot();
});
