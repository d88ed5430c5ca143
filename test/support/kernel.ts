import fc from 'fast-check';
import { resolveRules } from 'prsi-sim';
import { defaultsOf } from '../../dist/src/engine/input/settings.js';
import { loadBuiltIn } from '../../dist/src/host/plugins/load.js';
import { anyRules, WITHOUT_FURTHER_OPTIONS } from './arbitraries.js';

/** `KERNEL_RUNS=100` tries a hundred times as many cases, and other ones. */
const RUNS = Number(process.env.KERNEL_RUNS ?? 1);
export const BUILT_INS = Object.fromEntries(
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
export const anyBaseline = fc.oneof(
  entrant('greedy'),
  entrant('ace-first'),
  entrant('krejca'),
  entrant('random', { pass: fc.boolean() }),
);
const weight = fc.constantFrom(0, 0.1, 0.3, 1, 3);
export const searchOf = (budget) =>
  fc.oneof(
    entrant('mc', { playouts: budget, trust: weight, pass: fc.boolean() }),
    entrant('mcts', { iterations: budget, trust: weight, pass: fc.boolean(), exploration: weight }),
  );

// Lanes take enough turns and none of the further options. With 132 to 160, a game's later searches leave them.
export const laneRules = fc
  .tuple(anyRules, fc.boolean(), fc.constantFrom(129, 132, 160, 190))
  .map(([rules, isPair, maxTurns]) => ({
    ...rules,
    ...(isPair && { players: 2 }),
    ...WITHOUT_FURTHER_OPTIONS,
    maxTurns,
  }));
/** Three or four players who do not go on for places, and whose turns come in one order. */
export const crowdedRules = fc
  .tuple(laneRules, fc.constantFrom(3, 4), fc.boolean())
  .map(([rules, players, isPlain]) => ({
    ...rules,
    players,
    handSize: Math.min(rules.handSize, 7),
    finish: 'first',
    several: 'off',
    playAfterDraw: false,
    eightReverses: false,
    ...(isPlain && { cards: {} }),
  }));
export const shortRules = anyRules.map((rules) => ({ ...rules, maxTurns: Math.min(rules.maxTurns, 120) }));

export const anyBatch = (rules, entrants, deals, series = fc.constant(undefined)) =>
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

export const anySeries = fc.record({
  mode: fc.constantFrom('winner-fewer', 'loser-more', 'points', 'points'),
  limit: fc.constantFrom(1, 30, 100),
  values: fc.array(fc.constantFrom(0, 1, 2, 11), { minLength: 8, maxLength: 8 }),
  cardValues: fc.dictionary(fc.constantFrom('7H', 'KL', 'OA', 'AB'), fc.constantFrom(0, 50)),
  scoring: fc.constantFrom(undefined, 'winner'),
  double: fc.subarray(['7', '9', 'O', 'KL', 'AB']),
  maxGames: fc.constantFrom(1, 8, 200),
});

export const forAll = (cases, runs, check) =>
  fc.assert(fc.property(cases, check), { seed: RUNS, numRuns: RUNS * runs, endOnFailure: true });

/** Flags that make Node like a machine on which the kernel cannot run. */
export const WITHOUT_SIMD = [...(process.arch === 'x64' ? ['--no-enable-sse4-1'] : []), '--jitless'];
