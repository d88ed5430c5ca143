import assert from 'node:assert/strict';
import fc from 'fast-check';
import { moveText, parsePosition } from 'prsi-sim';
import { expect, test } from 'vitest';
import aceFirst from '../../dist/strategies/ace-first.js';
import greedy from '../../dist/strategies/greedy.js';
import krejca from '../../dist/strategies/krejca.js';
import random from '../../dist/strategies/random.js';
import { anyScenario } from '../support/arbitraries.js';
import { playBoth } from '../support/reference-play.js';
import * as plain from '../support/reference-strategies.js';

/** The exact chance of each move, found by giving the strategy every possible run of random numbers. */
function chancesOf(strategy, options, view) {
  const chances = {};
  const runs = [[]];
  for (const run of runs) {
    let used = 0;
    let chance = 1;
    const below = (n) => {
      if (used === run.length) {
        for (let other = 1; other < n; other++) runs.push([...run, other]);
        run.push(0);
      }
      chance /= n;
      return run[used++];
    };
    const move = moveText(strategy.create({ rules: view.rules, rng: { below }, options }).choose(view));
    chances[move] = (chances[move] ?? 0) + chance;
  }
  return chances;
}

test.each([
  ['random', random, { pass: false }, plain.random],
  ['random:pass=true', random, { pass: true }, plain.random],
  ['krejca', krejca, {}, plain.krejca],
  ['ace-first', aceFirst, {}, plain.aceFirst],
  ['greedy', greedy, {}, plain.greedy],
])('%s makes the moves of its plain version, with the same chances', (_, strategy, options, expected) => {
  const property = fc.property(anyScenario, (scenario) => {
    for (const { game, reference } of playBoth(scenario)) {
      if (!game.over) assert.deepEqual(chancesOf(strategy, options, game.view), expected(reference, options));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('random counts an over as one choice, not four', () => {
  const { view } = parsePosition('hands 9H OB, ?; pile 8H');
  const chances = { '9H': 1 / 2, 'OB:H': 1 / 8, 'OB:L': 1 / 8, 'OB:A': 1 / 8, 'OB:B': 1 / 8 };
  expect(chancesOf(random, { pass: false }, view)).toEqual(chances);
});

test('krejca plays an over of another suit only where it may not pass', () => {
  const moves = (rules) =>
    Object.keys(chancesOf(krejca, {}, parsePosition('hands OB, ?; pile 8H', rules).view));
  expect(moves({})).toEqual(['draw']);
  expect(moves({ voluntaryDraw: false })).toEqual(['OB:H', 'OB:L', 'OB:A', 'OB:B']);
});

test('ace-first counts its other overs when it names a suit, and greedy does not', () => {
  const { view } = parsePosition('hands OH OB 9B 9L, ?; pile 8A');
  expect(chancesOf(aceFirst, {}, view)).toEqual({ 'OH:B': 1 });
  expect(chancesOf(greedy, {}, view)).toEqual({ 'OH:L': 1 });
});
