import { runSweep } from '../../experiments/sweep/sweep.js';
import { METRIC_NAMES, type Metric } from '../../formats/constants.js';
import { type Definition, repeatable } from '../command.js';
import { runAndDeliver } from '../experiment.js';
import { type CommonFlags, experimentGroups, PLAYERS, pairOptionsOf, shared, varyOf } from '../flags.js';

export const command: Definition = {
  description: 'measure a grid of rule or strategy variants',
  flags: {
    Grid: {
      '--vary <key=values>': repeatable(
        "a rule, cards.K, preset, or a player's option as b.iterations; values as 3..6, 0..1:0.25 or a,b,c; repeat it for a grid",
      ),
      '--games <count>': 'for each variant (default: 10000)',
      '--metrics <names>': `some of ${METRIC_NAMES.join(', ')} (default: those up to unfinished, and any that the table calls for)`,
      ...shared('turn-seconds'),
    },
    Players: { ...PLAYERS, ...shared('pairs', 'table-sizes') },
    ...experimentGroups(),
  },
  examples: [
    'prsi-sim sweep --a greedy --b random --vary handSize=3..6 --vary aceCounter',
    'prsi-sim sweep --vary preset=standard,pub,faraon --pairs greedy/random,mcts/greedy',
    'prsi-sim sweep --a mcts --b greedy --vary a.iterations=50,200,800',
  ],
  async action(flags: CommonFlags & { vary?: string[]; metrics?: string }) {
    const metrics = flags.metrics?.split(',') as Metric[] | undefined;
    await runAndDeliver({ ...flags, ...pairOptionsOf(flags), vary: varyOf(flags.vary), metrics }, runSweep);
  },
};
