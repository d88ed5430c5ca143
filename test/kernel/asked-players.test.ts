// A plugin must not be able to tell whether the kernel or the referee keeps its game.
import fc from 'fast-check';
import { createPlayer, Game, positionText } from 'prsi-sim';
import { expect, test } from 'vitest';
import { searchingInKernel } from '../../dist/src/kernel/playouts.js';
import { KernelReferee } from '../../dist/src/sim/kernel-referee.js';
import { Referee } from '../../dist/src/sim/referee.js';
import { Table } from '../../dist/src/sim/table.js';
import { Trace } from '../../dist/src/sim/trace.js';
import { anyBaseline, anyBatch, anySeries, BUILT_INS, forAll, shortRules } from '../support/kernel.js';

const upTo = (length, item) => Array.from({ length }, (_, at) => item(at));
const GETTERS = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(new Game().view)))
  .filter(([name, { get }]) => get && !['rules', 'serial'].includes(name))
  .map(([name]) => name);

/** Notes all that it is shown, a sampled world included, and fails at its move number `failsAt`. */
const observer = (seen, failsAt) => ({
  name: 'observer',
  create({ rules, rng }) {
    const world = new Game(rules);
    // It uses the thread's other kernel in the middle of a move.
    const search = createPlayer(searchingInKernel(BUILT_INS.mc), {
      rules,
      rng,
      options: { playouts: 2, pass: true },
    });
    return {
      newGame: () => seen.push('new game'),
      choose(view) {
        view.sample(world, rng);
        seen.push(
          [
            ...GETTERS.map((name) => view[name]),
            upTo(view.players, (seat) => [view.cardsHeld(seat), view.placeOf(seat), view.knownCards(seat)]),
            upTo(32, (at) => [view.pileCard(at), view.talonCard(at)]),
            upTo(view.historyLength, (at) => [view.moveAt(at), view.seatAt(at), view.drawnAt(at)]),
            view.legalMoves(),
            positionText(world),
            world.winner,
          ].join(),
        );
        if (seen.length === failsAt) return 159;
        return rng.below(3) === 0 ? view.legalMoves().at(-1) : search.choose(view);
      },
    };
  },
});

const kernelReferee = new KernelReferee();

test('it sees the same views, and gives the same tally, fault and trace @slow', () => {
  const entrants = fc.oneof(
    anyBaseline,
    fc.constant({ strategy: 'greedy', options: {}, file: './observer.ts' }),
  );
  const series = fc.option(
    anySeries.map((format) => ({ ...format, maxGames: 2 })),
    { nil: undefined, freq: 2 },
  );
  const cases = fc.tuple(anyBatch(shortRules, entrants, 2, series), fc.constantFrom(0, 2, 30, 90));
  let faults = 0;
  forAll(cases, 80, ([given, failsAt]) => {
    const batch = { ...given, onFault: 'stop', log: false };
    const playedBy = (play) => {
      const seen = [];
      const own = observer(seen, failsAt);
      const strategies = batch.lineup.map(({ file, strategy }) => (file ? own : BUILT_INS[strategy]));
      const trace = new Trace(Trace.allocate(batch.rules.maxTurns));
      const { tally, fault } = play(new Table(batch.rules), strategies, trace);
      if (fault) expect(trace.moment(batch.rules.players)).toEqual(fault.moment);
      return { seen, tally, fault: fault && { ...fault, stackLine: undefined } };
    };
    const expected = playedBy((...parts) => new Referee(batch, ...parts).play());
    expect(playedBy((...parts) => kernelReferee.play(batch, ...parts))).toEqual(expected);
    if (expected.fault) faults++;
  });
  expect(faults).toBeGreaterThan(10);
});
