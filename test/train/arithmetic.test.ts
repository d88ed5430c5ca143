// The network's WebAssembly against the same arithmetic written plainly.
import { createRng } from 'prsi-sim';
import { expect, test } from 'vitest';
import { chanceOf } from '../../dist/src/learn/logistic.js';
import * as shape from '../../dist/strategies/champion/network/shape.js';
import { LearningNetwork, OptimisedNetwork } from '../../dist/strategies/champion/training/networks.js';

const { FIRST, SECOND, SECOND_BIAS, OUTPUT, OUTPUT_BIAS, WIDE, NARROW, FEATURES, GRADIENT_SCALE } = shape;
const ACTIVE = [0, 7, 300, 1234, FEATURES - 1];
const range = (length, from = 0) => Array.from({ length }, (_, at) => from + at);
const sum = (values) => values.reduce((total, value) => total + value, 0);

function forward(weights) {
  const wide = range(WIDE).map((unit) =>
    Math.max(0, sum(ACTIVE.map((feature) => weights[FIRST + feature * WIDE + unit]))),
  );
  const narrow = range(NARROW).map((unit) =>
    Math.max(
      0,
      weights[SECOND_BIAS + unit] +
        sum(wide.map((level, from) => level * weights[SECOND + from * NARROW + unit])),
    ),
  );
  return weights[OUTPUT_BIAS] + sum(narrow.map((level, unit) => level * weights[OUTPUT + unit]));
}

function randomLearner() {
  const learner = new LearningNetwork();
  const rng = createRng('kernel');
  learner.weights.set(learner.weights.map(() => 0.6 * rng.fraction() - 0.3));
  learner.lists.set(ACTIVE);
  return learner;
}

test('forward', () => {
  const learner = randomLearner();
  expect(learner.evaluate(0, ACTIVE.length)).toBeCloseTo(forward(learner.weights), 5);
});

test('backward gives the slope of every weight', () => {
  const learner = randomLearner();
  const weights = Float64Array.from(learner.weights);
  const output = forward(weights);
  learner.teach(ACTIVE.length, 1);
  const rows = [0, 1, FEATURES - 1].flatMap((feature) => range(WIDE, FIRST + feature * WIDE));
  for (const at of [...range(OUTPUT_BIAS + 1).filter((at) => at >= SECOND_BIAS || at % 7 === 0), ...rows]) {
    weights[at] += 1e-7;
    const slope = (forward(weights) - output) / 1e-7;
    weights[at] -= 1e-7;
    expect(learner.gradient[at] / GRADIENT_SCALE).toBeCloseTo((1 - chanceOf(output)) * slope, 4);
  }
});

test('a step is Adam on the sum of the gradients', () => {
  const optimiser = new OptimisedNetwork();
  const gradientOf = (value) => new Int32Array(shape.WEIGHTS).fill(value * GRADIENT_SCALE, -1);
  optimiser.step([gradientOf(3), gradientOf(-1)], 0.01);
  expect(optimiser.weights.at(-1)).toBeCloseTo((0.01 * 0.1 * 2) / (Math.sqrt(0.002 * 4) + 0.003), 6);
  expect(optimiser.weights[0]).toBeCloseTo(0, 9);
});
