import type { Command } from 'commander';
import { runSweep } from '../../experiments/sweep/sweep.js';
import { METRIC_NAMES, type Metric } from '../../formats/constants.js';
import { addExperimentFlags, type ExperimentFlags, runAndDeliver } from '../experiment.js';
import { lineupGroup, pairOptionsOf, pairsFlag, single, varyFlag, varyOf } from '../flags.js';

interface Flags extends ExperimentFlags {
  vary?: string[];
  pairs?: string[];
  metrics?: string;
}

export function addSweep(program: Command): void {
  const command = program.command('sweep').description('measure a grid of rule or strategy variants');
  const own = [
    varyFlag(
      "a rule, cards.K, preset, or a player's option as b.iterations; values as 3..6, 0..1:0.25 or a,b,c; repeat it for a grid",
    ),
    single('--games <count>', 'for each variant (default: 10000)'),
    single('--metrics <names>', `some of ${METRIC_NAMES.join(', ')} (default: all but seatSpread)`),
  ];
  addExperimentFlags(
    command,
    [['Grid:', own], lineupGroup(pairsFlag())],
    [
      'prsi-sim sweep --a greedy --b random --vary handSize=3..6 --vary aceCounter',
      'prsi-sim sweep --vary preset=standard,pub,faraon --pairs greedy/random,mcts/greedy',
      'prsi-sim sweep --a mcts --b greedy --vary a.iterations=50,200,800',
    ],
  ).action(async (flags: Flags) => {
    const metrics = flags.metrics?.split(',') as Metric[] | undefined;
    const setup = { ...pairOptionsOf(flags), vary: varyOf(flags.vary), games: flags.games, metrics };
    await runAndDeliver(flags, (options) => runSweep({ ...setup, ...options }));
  });
}
