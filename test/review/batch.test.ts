import { resolveRules } from 'prsi-sim';
import greedy from 'prsi-sim/strategies/greedy';
import { expect, test } from 'vitest';
import { ScriptedTalon } from '../../dist/src/engine/scripted-talon.js';
import { reviewBatch } from '../../dist/src/sim/review/batch.js';
import { Table } from '../../dist/src/sim/table.js';

const tables = {
  toPlay: (rules) => new Table(rules),
  toJudge: (rules) => new Table(rules, new ScriptedTalon()),
};

/** It likes passing best. */
const judgeFailingAfter = (ratings) => ({
  name: 'judge',
  create: () => ({
    choose: (view) => view.pass,
    analyse(view) {
      if (ratings-- === 0) throw new Error('tired');
      return view.legalMoves().map((move) => ({ move, chance: move === view.pass ? 0.6 : 0.4 }));
    },
  }),
});

test.each([
  ['losses', {}],
  ['survey', { survey: true }],
  ['trial', { trial: [{ played: 'plain', best: 'pass', needsJudge: true }] }],
])('the %s of a batch that a fault ends are those of its whole deals', (_, asked) => {
  const play = (to, ratings) => {
    const lineup = [{ options: {} }, { options: {} }, { options: {} }];
    const job = { rules: resolveRules(), lineup, seed: 'halt', from: 0, to, review: { player: 0, ...asked } };
    return reviewBatch({ ...job, onFault: 'stop' }, tables, [greedy, greedy, judgeFailingAfter(ratings)]);
  };
  for (const ratings of [40, 45, 50, 55]) {
    const { fault, tally } = play(100, ratings);
    expect(fault.what).toContain('tired');
    expect(tally).toEqual(play(tally.deals, Infinity).tally);
  }
});
