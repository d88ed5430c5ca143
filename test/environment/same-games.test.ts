import fc from 'fast-check';
import { Observer, resolveRules } from 'prsi-sim';
import { expect, test } from 'vitest';
import { actionOfMove, moveOfAction } from '../../dist/src/engine/actions.js';
import { defaultsOf } from '../../dist/src/engine/input/settings.js';
import { changingWords, writePositionBits } from '../../dist/src/engine/observation-bits.js';
import { builtInNames, loadToPlay } from '../../dist/src/host/plugins/load.js';
import { Environment, RESET } from '../../dist/src/learn/environment/environment.js';
import { GOING, LOST, UNFINISHED, WON } from '../../dist/src/learn/environment/slots.js';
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

/** Plays interleaved episodes, and compares each with the match's game. Gives their outcomes. */
function checkEpisodes(rules, opponents, episodes = 2) {
  const strategies = opponents.map(({ strategy }) => strategy);
  const options = opponents.map(({ strategy, options }) => ({
    ...defaultsOf(strategy.options ?? {}),
    ...options,
  }));
  const lineup = opponents.map(({ source }, at) => ({ options: options[at], ...source }));
  const environment = new Environment({ rules, lineup, slots: SLOTS }, strategies);
  const actions = new Uint8Array(SLOTS).fill(RESET);
  const seen = Array.from(actions, () => []);
  const outcomes = [];
  environment.perform({ seeds: Array.from(actions, (_, slot) => String(40 + slot)) });
  while (outcomes.length < episodes * SLOTS) {
    const { reports, episodes, fault } = environment.perform({ actions, isShown: true });
    expect(fault).toBeUndefined();
    for (const [slot, { seed, moment, outcome }] of episodes.entries()) {
      const size = reports.length / SLOTS;
      const [status, low, high, number, , ...bits] = reports.subarray(slot * size, (slot + 1) * size);
      const seat = lineupOf(rules.players, number).indexOf(0);
      const game = new Table(rules).setUp(seed, moment);
      expect([status, bits[0]]).toEqual([
        outcome | (seat << 8) | (game.placeOf(seat) << 16),
        game.handOf(seat),
      ]);
      if (outcome === GOING) {
        const legal = [...Array(49).keys()].filter((action) => ((action < 32 ? low : high) >> action) & 1);
        if (!game.over) seen[slot].push([bits.join(), legal.join()]);
        actions[slot] = pick(legal, seen[slot].length);
        continue;
      }
      const match = matchGame(rules, strategies, options, seed, number);
      expect(seen[slot].splice(0)).toEqual(match.seen);
      expect(outcome).toBe(match.winner === seat ? WON : match.winner === null ? UNFINISHED : LOST);
      outcomes.push(outcome);
      actions[slot] = RESET;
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
  expect([...outcomes].sort()).toEqual([WON, LOST, UNFINISHED]);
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

test('a slot takes the learner through every seat and order of the players, and never deals the same cards twice', async () => {
  const rules = resolveRules({ players: 4 });
  const { strategy } = await builtIn('greedy');
  const environment = new Environment(
    { rules, lineup: Array(3).fill({ options: {} }), slots: 1 },
    Array(3).fill(strategy),
  );
  environment.perform({ seeds: ['123456789012345678901234567890'] });
  const games = Array.from(
    { length: 24 },
    () => environment.perform({ actions: [RESET], isShown: true }).episodes[0].moment.game,
  );
  expect(new Set(games.map((game) => lineupOf(4, game).join())).size).toBe(24);
  expect(new Set(games.slice(5, 9).map((game) => lineupOf(4, game).indexOf(0))).size).toBe(4);
  expect(new Set(games.map((game) => Math.floor(game / 4))).size).toBe(24);
});
