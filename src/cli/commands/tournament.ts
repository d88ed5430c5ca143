import { type Command, Option } from 'commander';
import { runTournament } from '../../experiments/tournament/tournament.js';
import { addExperimentFlags, type ExperimentFlags, runAndDeliver } from '../experiment.js';
import { logFlag, single } from '../flags.js';

interface Flags extends ExperimentFlags {
  gauntlet?: boolean;
}

export function addTournament(program: Command): void {
  const command = program
    .command('tournament')
    .description('rate several strategies on common deals')
    .argument('<strategies...>', 'at least as many as a table seats');
  const own = [
    single('--games <count>', 'at each table (default: 10000)'),
    new Option('--gauntlet', 'only the first strategy against the rest'),
  ];
  addExperimentFlags(
    command,
    [['Tournament:', own]],
    [
      'prsi-sim tournament random ace-first greedy mcts --games 20000',
      'prsi-sim tournament ./mine.ts random krejca greedy --gauntlet --rule players=3',
    ],
    logFlag(),
  ).action(async (players: string[], flags: Flags) => {
    const setup = { players, games: flags.games, gauntlet: flags.gauntlet, log: flags.log };
    await runAndDeliver(flags, (options) => runTournament({ ...setup, ...options }));
  });
}
