// The kernel against the TypeScript engine and strategies, which are its specification.
import fc from 'fast-check';
import { resolveRules } from 'prsi-sim';
import { expect, test } from 'vitest';
import { defaultsOf } from '../../dist/src/input/settings.js';
import { searchingInKernel } from '../../dist/src/kernel/playouts.js';
import { loadBuiltIn } from '../../dist/src/plugins/load.js';
import { playInKernel } from '../../dist/src/sim/kernel-batch.js';
import { anyRules } from '../support/arbitraries.js';
import { rangePlayer } from '../support/batch.js';

const RUNS = Number(process.env.KERNEL_RUNS ?? 1);
const BUILT_INS = Object.fromEntries(
  await Promise.all(
    ['greedy', 'ace-first', 'random', 'krejca', 'mc', 'mcts'].map(async (name) => [
      name,
      await loadBuiltIn(name),
    ]),
  ),
);

const entrant = (strategy, options = {}) =>
  fc
    .record(options)
    .map((given) => ({ strategy, options: { ...defaultsOf(BUILT_INS[strategy].options ?? {}), ...given } }));
const anyBaseline = fc.oneof(
  entrant('greedy'),
  entrant('ace-first'),
  entrant('krejca'),
  entrant('random', { pass: fc.boolean() }),
);
const weight = fc.constantFrom(0, 0.1, 0.3, 1, 3);
const searchOf = (budget) =>
  fc.oneof(
    entrant('mc', { playouts: budget, trust: weight, pass: fc.boolean() }),
    entrant('mcts', { iterations: budget, trust: weight, pass: fc.boolean(), exploration: weight }),
  );

// Lanes take two players, enough turns and no `playAfterDraw`.
const laneRules = anyRules.map((rules) => ({ ...rules, players: 2, playAfterDraw: false, maxTurns: 160 }));
const shortRules = anyRules.map((rules) => ({ ...rules, maxTurns: Math.min(rules.maxTurns, 120) }));

const anyBatch = (rules, entrants, deals, series = fc.constant(undefined)) =>
  fc
    .record({
      rules: rules.map((changes) => resolveRules(changes)),
      lineup: fc.array(entrants, { minLength: 6, maxLength: 6 }),
      seed: fc.string(),
      from: fc.constantFrom(0, 1, 250, 2 ** 31 - 3, 2 ** 32 - 2, 5e11 - 1000),
      deals: fc.integer({ min: 1, max: deals }),
      measure: fc.boolean(),
      series,
    })
    .map(({ lineup, deals, ...batch }) => ({
      ...batch,
      lineup: lineup.slice(0, batch.rules.players),
      to: batch.from + deals,
      ...(batch.series?.mode === 'loser-more' && {
        rules: resolveRules({ ...batch.rules, finish: 'places' }),
      }),
    }));

function refereed({ rules, lineup, from, to, ...batch }, strategyOf = (name) => BUILT_INS[name]) {
  const strategies = lineup.map(({ strategy }) => strategyOf(strategy));
  const { tally, log, fault } = rangePlayer(
    strategies,
    lineup.map(({ options }) => options),
    rules,
    batch,
  )(from, to);
  expect(fault).toBeUndefined();
  return { tally, log };
}

const forAll = (batches, runs, check) =>
  fc.assert(fc.property(batches, check), { seed: RUNS, numRuns: RUNS * runs, endOnFailure: true });
const small = fc.integer({ min: 1, max: 60 });
const large = fc.constantFrom(127, 400, 1500);
const anySeries = fc.record({
  mode: fc.constantFrom('winner-fewer', 'loser-more'),
  maxGames: fc.constantFrom(1, 8, 200),
});

test.each([
  ['baselines under any rules', anyBatch(anyRules, anyBaseline, 30), 300],
  ['baselines in lanes', anyBatch(laneRules, anyBaseline, 600), 300],
  [
    'series',
    anyBatch(
      shortRules,
      fc.oneof({ arbitrary: anyBaseline, weight: 20 }, searchOf(fc.constant(3))),
      3,
      anySeries,
    ),
    60,
  ],
  ['searches under any rules', anyBatch(shortRules, fc.oneof(anyBaseline, searchOf(small)), 1), 60],
  [
    'deep searches under any rules',
    anyBatch(
      shortRules.map((rules) => ({ ...rules, maxTurns: 12 })),
      searchOf(large),
      1,
    ),
    30,
  ],
  ['searches in lanes', anyBatch(laneRules, fc.oneof(anyBaseline, searchOf(small), searchOf(large)), 2), 80],
])('whole batches of %s give the same tally', (_, batches, runs) => {
  forAll(batches, runs, (batch) => void expect(playInKernel(batch).tally).toEqual(refereed(batch).tally));
});

test.each([
  ['any rules', anyBatch(shortRules, fc.oneof(anyBaseline, searchOf(small)), 1), 40],
  ['the rules of lanes', anyBatch(laneRules, fc.oneof(searchOf(small), searchOf(large)), 1), 40],
])('single decisions under %s give the same moves', (_, batches, runs) => {
  const inKernel = (name) => (name.startsWith('mc') ? searchingInKernel(BUILT_INS[name]) : BUILT_INS[name]);
  forAll(batches, runs, (batch) => {
    expect(refereed({ ...batch, log: true }, inKernel)).toEqual(refereed({ ...batch, log: true }));
  });
});
