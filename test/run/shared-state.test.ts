// A player plays as if it were alone, wherever its strategy keeps its variables.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkStrategy, runMatch, runReview, runSweep, runTraining } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { PASS_ACTION } from '../../dist/src/engine/actions.js';
import { withEnvironment } from '../../dist/src/experiments/train/environment.js';
import { DEAL } from '../../dist/src/kernel/slot-layout.js';
import { OUTSIDE } from '../../dist/src/run/plan.js';
import { contentsOf, folderWith, run, timeless, workIn } from '../support/cli.js';

const VARIABLES = 'const state = { memory: 0, rng: undefined, rules: undefined, options: undefined };';
const REMEMBERS = 'state.memory = (state.memory + (view.hand >>> 0)) % 1009';
const IS_GIVEN = 'state.rng.below(3) + state.rules.handSize + state.options.shift';

/** Its variables are declared by `top`, or by `inner` in `create`. It plays the legal move that `pick` gives. */
const botWith = (pick, top, inner = '') => `${top}
export default {
  name: 'bot',
  options: { shift: { default: 0, min: 0, max: 9, integer: true } },
  create(context) {
    ${inner}
    Object.assign(state, context);
    return {
      analyse: (view) => view.legalMoves().map((move, at) => ({ move, chance: ((at + ${IS_GIVEN}) % 4) / 4 })),
      newGame() { state.memory = 0; },
      choose(view) {
        const moves = view.legalMoves();
        return moves[(${pick}) % Math.max(1, moves.length - 1)];
      },
    };
  },
};`;
const tidyBot = (pick, top = '') => botWith(pick, top, VARIABLES);
const BOTH = `(${REMEMBERS}) + ${IS_GIVEN}`;
const LOADS = "import fs from 'node:fs'; fs.appendFileSync('loads', 'x');";
const SLOW = 'for (const end = Date.now() + 150; Date.now() < end; );';
const FILES = {
  'tidy.mjs': tidyBot(BOTH),
  'module.ts': botWith(BOTH, VARIABLES),
  'native.mjs': botWith(BOTH, VARIABLES),
  'common.cjs': botWith(BOTH, "const state = require('./state.cjs');").replace(
    'export default',
    'module.exports =',
  ),
  'helped.ts': botWith(BOTH, "import { state } from './helper.js';"),
  'required.mjs': botWith(
    BOTH,
    "import { createRequire } from 'node:module'; const state = createRequire(import.meta.url)('./state.cjs');",
  ),
  'slow.mjs': botWith(BOTH, VARIABLES + SLOW),
  'helper.ts': `export ${VARIABLES}`,
  'state.cjs': `${VARIABLES} module.exports = state;`,
};
const MATCH = { games: 120, seed: '7', inProcess: true };
const figuresOf = ({ players, turns }) => [players.map(({ wins }) => wins), turns];

/** All that a learner who always passes is shown. */
async function reportsAgainst(bot, slots) {
  const seen = [];
  const options = { players: ['python:learner', bot], slots, seed: '7', [OUTSIDE]: () => {} };
  await withEnvironment(options, async ({ ask }) => {
    await ask({ starts: Array.from({ length: slots }, (_, slot) => ({ seed: `${slot}` })) });
    for (let turn = 0; turn < 6; turn++) {
      const orders = new Uint8Array(slots).fill(turn === 0 ? DEAL : PASS_ACTION);
      const step = { orders, numbers: new Float64Array(slots), dealsAgain: true };
      seen.push(...(await ask({ step, shown: slots })).reports);
    }
  });
  return seen;
}

describe('a plugin with state in its module plays like one that keeps it in create', () => {
  test.each(Object.keys(FILES).slice(1, -2))('%s, in two seats with other options @cases', async (file) => {
    workIn(folderWith(FILES));
    const play = async (bot) =>
      figuresOf(await runMatch({ ...MATCH, players: [bot, `${bot}:shift=1`, 'greedy'] }));
    expect(await play(file)).toEqual(await play('tidy.mjs'));
  });

  test('under many rule sets, on threads @slow', async () => {
    workIn(folderWith(FILES));
    const sweep = async (bot, way) => {
      const options = {
        games: 40,
        seed: '7',
        players: [bot, bot],
        vary: { handSize: '1..8', aceCounter: [true, false] },
      };
      return (await runSweep({ ...options, ...way })).matches.map(figuresOf);
    };
    expect(await sweep('helped.ts', { threads: 2 })).toEqual(await sweep('tidy.mjs', { inProcess: true }));
  });

  test('in the slots of an environment @slow', async () => {
    workIn(folderWith(FILES));
    expect(await reportsAgainst('helped.ts', 40)).toEqual(await reportsAgainst('tidy.mjs', 40));
  });

  test("in two of a training's seats @slow", async () => {
    workIn(folderWith(FILES));
    const train = async (bot) => {
      const options = {
        for: 'champion',
        rules: { players: 3, maxTurns: 30 },
        games: 128,
        seed: '7',
        threads: 1,
        weights: `${bot}.w`,
      };
      return (await runTraining({ ...options, against: [bot], measure: [bot] })).curve;
    };
    expect(await train('module.ts')).toEqual(await train('tidy.mjs'));
  });

  test('as both the player and the judge of a review', async () => {
    workIn(folderWith());
    const review = async (source) => {
      writeFileSync('bot.mjs', source);
      const result = await runReview({
        ...MATCH,
        games: 20,
        players: ['bot.mjs', 'greedy'],
        judge: 'bot.mjs:shift=1',
      });
      return JSON.stringify(timeless(result)).replaceAll(result.judge.hash, '');
    };
    expect(await review(FILES['native.mjs'])).toBe(await review(FILES['tidy.mjs']));
  });

  test('as both bots of play @slow', async () => {
    const cwd = folderWith(FILES);
    const play = (bot) =>
      run(`play --against ${bot} --against ${bot} --seed 7`, { cwd, input: 'draw\nstand\n'.repeat(8) });
    const tidy = await play('tidy.mjs');
    expect([tidy.status, await play('module.ts')]).toEqual([0, tidy]);
  });
});

test('a slow module with only a table and a cache is loaded once, and passes check @slow', async () => {
  const top = `${LOADS} ${SLOW} const TABLE = [3, 1, 2]; const cache = new Map();`;
  const pick = 'cache.get(view.top) ?? cache.set(view.top, TABLE[view.top % 3]).get(view.top)';
  workIn(folderWith({ 'bot.mjs': tidyBot(pick, top) }));
  await runMatch({ ...MATCH, players: ['bot.mjs', 'bot.mjs', 'bot.mjs:shift=1'] });
  expect(contentsOf().loads).toBe('x');
  expect(
    (await checkStrategy({ strategy: 'bot.mjs', games: 10, seed: '7', preset: 'pub' })).problems,
  ).toEqual([]);
});

test('check lets a module read the clock as it loads @slow', async () => {
  workIn(folderWith({ 'bot.mjs': tidyBot('0', 'const loaded = Date.now();') }));
  expect((await checkStrategy({ strategy: 'bot.mjs', games: 4, seed: '7', preset: 'pub' })).problems).toEqual(
    [],
  );
});

test.each([
  [REMEMBERS, /what it remembers in a variable outside create/],
  [IS_GIVEN, /what create is given/],
])('check names the state behind %s @slow', async (pick, cause) => {
  workIn(folderWith({ 'bot.mjs': botWith(pick, VARIABLES) }));
  expect(
    (await checkStrategy({ strategy: 'bot.mjs', games: 10, seed: '7', preset: 'pub' })).problems,
  ).toEqual([{ kind: 'state', message: expect.stringMatching(cause) }]);
});

describe.each([
  ['an object', (source) => new Function(source.replace('export default', 'return'))(), /it is an object/],
  [
    'a top-level await',
    (source) => join(folderWith({ 'bot.mjs': `await 0; ${source}` }), 'bot.mjs'),
    /top-level await/,
  ],
])('%s, which cannot be copied,', (_, make, obstacle) => {
  const play = async (source, seats) => {
    const bot = make(source);
    return figuresOf(await runMatch({ ...MATCH, players: [...Array(seats).fill(bot), 'greedy'] }));
  };

  test('plays wherever its state does no harm', async () => {
    expect(await play(botWith(REMEMBERS, VARIABLES), 1)).toEqual(await play(tidyBot(REMEMBERS), 1));
    const file = join(folderWith(FILES), 'tidy.mjs');
    expect(await play(tidyBot(BOTH), 2)).toEqual(
      figuresOf(await runMatch({ ...MATCH, players: [file, file, 'greedy'] })),
    );
  });

  test('is refused where it would', async () => {
    await expect(play(botWith(REMEMBERS, VARIABLES), 2)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(obstacle),
    });
    const players = [make(botWith(IS_GIVEN, VARIABLES)), 'greedy'];
    await expect(runSweep({ ...MATCH, players, vary: { handSize: [3, 4] } })).rejects.toThrow(
      'what create is given',
    );
  });
});
