import fc from 'fast-check';
import { Game, Observer, positionText, resolveRules } from 'prsi-sim';
import { expect, test } from 'vitest';
import { actionOfMove, moveOfAction } from '../../dist/src/engine/actions.js';
import { defaultsOf } from '../../dist/src/engine/input/settings.js';
import { changingWords, writePositionBits } from '../../dist/src/engine/observation-bits.js';
import { Stream } from '../../dist/src/engine/rng.js';
import { builtInNames, loadToPlay } from '../../dist/src/host/plugins/load.js';
import { BITS, DEAL, ENDED, GOING, KEEP, SHOW } from '../../dist/src/kernel/slot-layout.js';
import { Environment } from '../../dist/src/learn/environment/environment.js';
import { startGame } from '../../dist/src/learn/environment/start.js';
import { lineupOf } from '../../dist/src/sim/seating.js';
import { Table } from '../../dist/src/sim/table.js';
import { anyRules } from '../support/arbitraries.js';
import { gamesOf, rangePlayer } from '../support/batch.js';

const SLOTS = 6;
const pick = (actions, turns) => actions[(turns * 7) % actions.length];

/** Its moves depend on its luck, and on all that it has been asked in the game. */
const remembering = {
  name: 'remembering',
  create({ rng }) {
    let memory = 0;
    return {
      newGame: () => {
        memory = rng.below(100);
      },
      choose(view) {
        memory = (memory + (view.hand >>> 0) + rng.below(5)) % 1009;
        const moves = view.legalMoves();
        return moves[memory % moves.length];
      },
    };
  },
};

function bitsOf(view) {
  const bits = new Int32Array(changingWords(view.players));
  writePositionBits(new Observer().observe(view), view.players, bits, 0);
  return bits.join();
}

/** Game `number` of the match with that seed, and what its first player was shown. */
function matchGame(rules, strategies, options, seed, number) {
  const seen = [];
  const learner = {
    create: () => ({
      choose(view) {
        const actions = view
          .legalMoves()
          .map(actionOfMove)
          .sort((a, b) => a - b);
        seen.push([bitsOf(view), actions.join()]);
        return moveOfAction(pick(actions, seen.length), view);
      },
    }),
  };
  const deal = Math.floor(number / rules.players);
  const extra = { seed, log: true, rotation: number % rules.players };
  const [game] = gamesOf(
    rangePlayer([learner, ...strategies], [{}, ...options], rules, extra)(deal, deal + 1).log,
  );
  return { seen, winner: game.winner };
}

const OUTSIDE = { strategy: {}, source: { isOutside: true } };

/** The reports of each step, in the kernel, which must be those without it. */
function environmentOf(rules, players, hasLearner) {
  const strategies = players.map(({ strategy }) => strategy);
  const lineup = players.map(({ strategy, options, source }) => ({
    strategy: strategy.name,
    options: { ...defaultsOf(strategy.options ?? {}), ...options },
    ...source,
  }));
  const both = [true, false].map(
    (kernel) => new Environment({ rules, lineup, slots: SLOTS, hasLearner }, strategies, kernel),
  );
  const perform = (orders) => {
    const [fast, plain] = both.map((environment) => environment.perform(orders));
    expect([fast.fault, fast.reports?.join(), fast.episodes]).toEqual([
      undefined,
      plain.reports?.join(),
      plain.episodes,
    ]);
    const size = BITS + changingWords(rules.players);
    const reports = Array.from({ length: (fast.reports?.length ?? 0) / size }, (_, at) => {
      const [number, , status, , low, high, ...bits] = fast.reports.subarray(at * size, (at + 1) * size);
      const legal = [...Array(49).keys()].filter((action) => ((action < 32 ? low : high) >> action) & 1);
      return { number, status, legal, bits };
    });
    return { reports, episodes: fast.episodes };
  };
  return { perform, lineup };
}

function replayed(rules, { start, number, moves }) {
  const game = startGame(new Table(rules), start, number);
  for (const move of moves) game.play(move);
  return game;
}

/** Plays interleaved episodes, and compares each with the match's game. Gives their outcomes. */
function checkEpisodes(rules, opponents, count = 2) {
  const { perform, lineup } = environmentOf(rules, [OUTSIDE, ...opponents], true);
  const strategies = opponents.map(({ strategy }) => strategy);
  const options = lineup.slice(1).map(({ options }) => options);
  const orders = new Uint8Array(SLOTS).fill(DEAL);
  const numbers = Float64Array.from(orders, (_, slot) => slot);
  const seen = Array.from(orders, () => []);
  const outcomes = [];
  perform({ starts: Array.from(orders, (_, slot) => ({ seed: String(40 + slot) })) });
  while (outcomes.length < count * SLOTS) {
    const { reports, episodes } = perform({ step: { orders, numbers, dealsAgain: false }, shown: SLOTS });
    for (const [slot, { number, status, legal, bits }] of reports.entries()) {
      const seat = lineupOf(rules.players, number).indexOf(0);
      const game = replayed(rules, episodes[slot]);
      expect([status >> 8, bits[0]]).toEqual([
        (game.winner & 255) | (seat << 8) | (game.placeOf(seat) << 16),
        game.handOf(seat),
      ]);
      if ((status & 255) === GOING) {
        if (!game.over) seen[slot].push([bits.join(), legal.join()]);
        orders[slot] = pick(legal, seen[slot].length);
        continue;
      }
      const match = matchGame(rules, strategies, options, episodes[slot].start.seed, number);
      expect([status & 255, game.winner, seen[slot].splice(0)]).toEqual([
        ENDED,
        match.winner ?? -1,
        match.seen,
      ]);
      outcomes.push(match.winner === seat ? 'won' : match.winner === null ? 'unfinished' : 'lost');
      orders[slot] = DEAL;
      numbers[slot] += 7;
    }
  }
  return outcomes;
}

const builtIn = async (name, options) => ({ strategy: await loadToPlay(name, true), options });

test("under any rules, an episode is a game of its seed's match, observed as a player there would @slow", async () => {
  const kinds = [
    await builtIn('greedy'),
    await builtIn('random', { pass: true }),
    { strategy: remembering, source: { file: './remembering.js' } },
    // Programs share a few tables, and so must be taken through their earlier turns.
    { strategy: remembering, source: { command: ['remembering'] } },
  ];
  const outcomes = new Set();
  fc.assert(
    fc.property(
      anyRules,
      fc.array(fc.constantFrom(...kinds), { minLength: 5, maxLength: 5 }),
      (rules, opponents) => {
        const short = resolveRules({ ...rules, maxTurns: Math.min(rules.maxTurns, 80) });
        for (const outcome of checkEpisodes(short, opponents.slice(0, rules.players - 1)))
          outcomes.add(outcome);
      },
    ),
    { seed: 17, numRuns: 60 },
  );
  expect([...outcomes].sort()).toEqual(['lost', 'unfinished', 'won']);
});

const CHEAP = { mc: { playouts: 30 }, mcts: { iterations: 30 } };

test.each([
  ...builtInNames().map((name) => [name, CHEAP[name]]),
  ['champion', { search: 4 }],
  ['grandmaster', { level: 2, brisk: true }],
  ['grandmaster', { search: 4 }],
])('one player of %s %j serves every slot with the moves of a match @cases', async (name, options) => {
  const opponent = await builtIn(name, options);
  checkEpisodes(resolveRules({ maxTurns: 120 }, 'pub'), [opponent], 1);
  checkEpisodes(resolveRules({ players: 3, maxTurns: 60 }), [opponent, opponent], 1);
});

test('under any rules, every seat is shown what it would see if the hidden cards lay otherwise @slow', () => {
  fc.assert(
    fc.property(anyRules, fc.integer(), (given, seed) => {
      const rules = resolveRules({ ...given, maxTurns: Math.min(given.maxTurns, 150) });
      const { perform } = environmentOf(rules, Array(rules.players).fill(OUTSIDE), false);
      const luck = Stream.from(String(seed));
      const orders = new Uint8Array(SLOTS).fill(KEEP).fill(DEAL, 0, 2);
      const numbers = new Float64Array(SLOTS);
      perform({ starts: [{ seed: String(seed) }, { seed: 'other' }] });
      for (let step = 0; step < 100; step++) {
        numbers.fill(step * rules.players);
        const { reports, episodes } = perform({ step: { orders, numbers, dealsAgain: true }, shown: 2 });
        for (const [slot, { legal, bits }] of reports.entries()) {
          const game = replayed(rules, episodes[slot]);
          const world = new Game(rules);
          game.view.sample(world, luck);
          world.history.set(game.history);
          world.historyStart = 0;
          expect(bits.join()).toBe(bitsOf(world.view));
          orders[slot] = legal[luck.below(legal.length)];
        }
      }
    }),
    { seed: 5, numRuns: 80 },
  );
});

test('under any rules, a game that starts from a position draws its cards, and goes on to its end @slow', async () => {
  const opponents = [
    { strategy: remembering, source: { file: './remembering.js' } },
    await builtIn('mc', { playouts: 8 }),
  ];
  fc.assert(
    fc.property(anyRules, fc.nat(40), (given, turns) => {
      const rules = resolveRules({ ...given, maxTurns: 100 });
      const game = new Game(rules).deal('1', turns);
      while (!game.over && game.turns < turns) game.play(game.legalMoves().at(-(game.turns % 2)));
      fc.pre(!game.over);
      const players = [OUTSIDE, ...Array.from({ length: rules.players - 1 }, (_, at) => opponents[at % 2])];
      const { perform } = environmentOf(rules, players, true);
      const number = (rules.players - game.seat) % rules.players;
      const start = { seed: '1', position: { text: positionText(game), number, turns: game.turns } };
      expect(positionText(startGame(new Table(rules), start, number))).toBe(positionText(game));
      const step = {
        orders: new Uint8Array(SLOTS).fill(KEEP).fill(SHOW, 0, 1),
        numbers: new Float64Array(SLOTS),
      };
      for (let orders = { starts: [start], step, shown: 1 }; ; orders = { step, shown: 1 }) {
        const { reports, episodes } = perform(orders);
        if ((reports[0].status & 255) !== GOING) break;
        expect(reports[0].bits.join()).toBe(bitsOf(replayed(rules, episodes[0]).view));
        step.orders[0] = reports[0].legal.at(-(episodes[0].moves.length % 2));
      }
    }),
    { seed: 9, numRuns: 60 },
  );
});
