import { type Command, Option } from 'commander';
import { runTournament } from '../../experiments/tournament.js';
import { runAndDeliver } from '../experiment.js';
import {
  addFlags,
  examples,
  type OutputFlags,
  outputGroup,
  type RuleFlags,
  type RunFlags,
  ruleGroup,
  ruleOptionsOf,
  runGroup,
  single,
  type Typed,
} from '../flags.js';

interface Flags extends RuleFlags, RunFlags, OutputFlags {
  games?: Typed;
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
  addFlags(command, ['Tournament:', own], ruleGroup(), runGroup(), outputGroup())
    .addHelpText(
      'after',
      examples(
        'prsi-sim tournament random ace-first greedy mcts --games 20000',
        'prsi-sim tournament ./mine.ts random krejca greedy --gauntlet --rule players=3',
      ),
    )
    .action(async (players: string[], flags: Flags) => {
      const setup = {
        players,
        ...(await ruleOptionsOf(flags)),
        games: flags.games,
        gauntlet: flags.gauntlet,
      };
      await runAndDeliver(flags, (options) => runTournament({ ...setup, ...options }));
    });
}
