// The kernel against the TypeScript engine and strategies, which are its specification.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { searchingInKernel } from '../../dist/src/kernel/playouts.js';
import { playInKernel } from '../../dist/src/sim/kernel-batch.js';
import { anyRules } from '../support/arbitraries.js';
import { rangePlayer } from '../support/batch.js';
import {
  anyBaseline,
  anyBatch,
  anySeries,
  BUILT_INS,
  crowdedRules,
  forAll,
  laneRules,
  searchOf,
  shortRules,
} from '../support/kernel.js';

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

const runRules = laneRules.map((rules) => ({
  ...rules,
  players: 2,
  several: rules.several === 'off' ? 'burn' : rules.several,
}));
const drawnRules = laneRules.map((rules) => ({ ...rules, players: 2, playAfterDraw: true }));
/** One entrant in every seat. */
const alike = (batches) =>
  batches.map((batch) => ({ ...batch, lineup: batch.lineup.map(() => batch.lineup[0]) }));
const small = fc.integer({ min: 1, max: 60 });
const large = fc.constantFrom(127, 400, 1500);

test.each([
  ['baselines under any rules', anyBatch(anyRules, anyBaseline, 30), 300],
  ['baselines in lanes', anyBatch(laneRules, anyBaseline, 600), 300],
  ['two baselines in lanes, with runs', anyBatch(runRules, anyBaseline, 600), 100],
  ['two baselines in lanes, with playAfterDraw', anyBatch(drawnRules, anyBaseline, 600), 100],
  ['three or four baselines in lanes', anyBatch(crowdedRules, anyBaseline, 1700), 60],
  ['one built-in in every seat', alike(anyBatch(shortRules, fc.oneof(anyBaseline, searchOf(small)), 3)), 60],
  [
    'searches in lanes, with playAfterDraw',
    anyBatch(drawnRules, fc.oneof(anyBaseline, searchOf(small), searchOf(large)), 2),
    40,
  ],
  [
    'searches in lanes, at a table of three or four',
    anyBatch(crowdedRules, fc.oneof(anyBaseline, searchOf(small), searchOf(large)), 1),
    30,
  ],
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
  [
    'searches in lanes, with runs',
    anyBatch(runRules, fc.oneof(anyBaseline, searchOf(small), searchOf(large)), 2),
    40,
  ],
  ['searches in lanes', anyBatch(laneRules, fc.oneof(anyBaseline, searchOf(small), searchOf(large)), 2), 80],
])('whole batches of %s give the same tally @cases', (_, batches, runs) => {
  forAll(batches, runs, (batch) => void expect(playInKernel(batch).tally).toEqual(refereed(batch).tally));
});

test.each([
  ['any rules', anyBatch(shortRules, fc.oneof(anyBaseline, searchOf(small)), 1), 40],
  ['the rules of lanes', anyBatch(laneRules, fc.oneof(searchOf(small), searchOf(large)), 1), 40],
])('single decisions under %s give the same moves @cases', (_, batches, runs) => {
  const inKernel = (name) => (name.startsWith('mc') ? searchingInKernel(BUILT_INS[name]) : BUILT_INS[name]);
  forAll(batches, runs, (batch) => {
    expect(refereed({ ...batch, log: true }, inKernel)).toEqual(refereed({ ...batch, log: true }));
  });
});
