import type { Command } from 'commander';
import { runMatch } from '../../experiments/match.js';
import { runExperiment } from '../experiment.js';
import {
  addFlags,
  examples,
  type LineupFlags,
  lineupGroup,
  type OutputFlags,
  outputGroup,
  playersOf,
  type RuleFlags,
  type RunFlags,
  ruleGroup,
  ruleOptionsOf,
  runGroup,
  single,
  type Typed,
} from '../flags.js';

interface Flags extends LineupFlags, RuleFlags, RunFlags, OutputFlags {
  games?: Typed;
  log?: string;
}

/** A match is what the program does with no subcommand. */
export function addMatch(program: Command): void {
  addFlags(
    program,
    lineupGroup(),
    [
      'Length:',
      [single('--games <count>', 'such as 100k or 2M, rounded up to whole deals (default: 10000)')],
    ],
    ruleGroup(),
    runGroup(),
    outputGroup(single('--log <file>', 'write every game there, one JSON line each')),
  )
    .addHelpText(
      'after',
      examples(
        'prsi-sim --games 100000 --a greedy --b mcts',
        'prsi-sim --a greedy --b random --c random --preset krejca --seed 7 --json',
        'prsi-sim --a ./mine.ts --b mcts:iterations=2000 --rule handSize=5 --out mine.csv',
      ),
    )
    .action(async (flags: Flags) => {
      const setup = {
        players: playersOf(flags),
        ...(await ruleOptionsOf(flags)),
        games: flags.games,
        log: flags.log,
      };
      await runExperiment(flags, (options) => runMatch({ ...setup, ...options }));
    });
}
