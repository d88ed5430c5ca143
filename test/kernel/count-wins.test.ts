import fc from 'fast-check';
import { countWins, createPlayer, createRng, DRAW, Game, parseMove, parsePosition } from 'prsi-sim/core';
import { expect, test } from 'vitest';
import { Stream } from '../../dist/src/engine/rng.js';
import { anyScenario } from '../support/arbitraries.js';
import { BUILT_INS, forAll } from '../support/kernel.js';
import { gamePartWay } from '../support/reference-play.js';

/** What the manual says that it does. */
function countByHand(view, moves, { worlds, rng, baseline }) {
  const luck = new Stream();
  if (['random', 'krejca'].includes(baseline)) luck.startFrom(rng);
  const player = createPlayer(BUILT_INS[baseline], { rules: view.rules, rng: luck });
  const [world, game] = [new Game(view.rules), new Game(view.rules)];
  const taken = Array.from({ length: view.players }, (_, seat) => view.placeOf(seat));
  const best = [1, 2, 3, 4, 5, 6].find((place) => !taken.includes(place));
  const wins = moves.map(() => 0);
  for (let sample = 0; sample < worlds; sample++) {
    view.sample(world, rng);
    for (const [at, move] of moves.entries()) {
      game.copyFrom(world);
      game.play(move);
      while (!game.over && game.placeOf(view.seat) === 0 && game.turns <= view.turns + 300)
        game.play(player.choose(game.view));
      if (game.placeOf(view.seat) === best) wins[at]++;
    }
  }
  return wins;
}

test('it counts what sampling and playing on by hand would, in any position @slow', () => {
  const inLanes = anyScenario.map(({ rules, ...scenario }) => ({
    ...scenario,
    handSizes: undefined,
    rules: new Game({ ...rules, playAfterDraw: false, maxTurns: 300 }).rules,
  }));
  const baselines = fc.constantFrom('greedy', 'greedy', 'ace-first', 'random', 'krejca');
  const cases = fc.tuple(
    fc.oneof(anyScenario, inLanes),
    fc.nat(9),
    baselines,
    fc.constantFrom(0, 1, 7, 40, 300),
  );
  forAll(cases, 100, ([scenario, tenths, baseline, worlds]) => {
    const { view, over } = gamePartWay(scenario, tenths / 10);
    fc.pre(!over);
    const [mine, theirs] = [createRng('count'), createRng('count')];
    const moves = view.legalMoves();
    expect(countWins(view, moves, { worlds, rng: mine, baseline })).toEqual(
      countByHand(view, moves, { worlds, rng: theirs, baseline }),
    );
    expect(mine.fraction()).toBe(theirs.fraction());
  });
});

const { view } = parsePosition('hands 9H, KB 7A; pile 8H');
const rng = createRng('1');

test('going out wins in every world', () => {
  expect(countWins(view, [parseMove('9H')], { worlds: 1000, rng })).toEqual([1000]);
  expect(countWins(view, [], { worlds: 1000, rng })).toEqual([]);
});

test.each([
  [[parseMove('KB')], { worlds: 1, rng }, 'cannot try KB, which is not legal here'],
  [['draw'], { worlds: 1, rng }, 'cannot try the text "draw"'],
  [DRAW, { worlds: 1, rng }, 'a list of at most 48 moves'],
  [Array(49).fill(DRAW), { worlds: 1, rng }, 'a list of at most 48 moves'],
  [[DRAW], { rng }, 'worlds must be a whole number'],
  [[DRAW], { worlds: 1 }, 'needs the rng'],
  [[DRAW], { worlds: 1, rng, baseline: 'mcts' }, 'baseline must be greedy or ace-first or random or krejca'],
  [[DRAW], { world: 1, rng }, 'Did you mean worlds?'],
])('mistake %# is refused', (moves, options, message) => {
  expect(() => countWins(view, moves, options)).toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringContaining(message) }),
  );
});
