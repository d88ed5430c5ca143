import type { Command } from 'commander';
import { runSeries } from '../../experiments/series.js';
import type { SeriesMode } from '../../formats/constants.js';
import { InputError } from '../../input/errors.js';
import { runAndDeliver } from '../experiment.js';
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
  series?: SeriesMode;
  count?: Typed;
  maxGames?: Typed;
  log?: string;
}

export function addSeries(program: Command): void {
  const command = program
    .command('series')
    .description('play series in which hand sizes follow the results')
    .argument('[mode]', 'winner-fewer (the default) or loser-more');
  const own = [
    single('--series <mode>', 'the mode, as replay spells it'),
    single('--count <series>', 'how many series (default: 1000)'),
    single('--max-games <count>', 'a series is undecided after this many games (default: 200)'),
  ];
  addFlags(
    command,
    ['Series:', own],
    lineupGroup(),
    ruleGroup(),
    runGroup(),
    outputGroup(single('--log <file>', 'write every game there, one JSON line each')),
  )
    .addHelpText('after', examples('prsi-sim series loser-more --a greedy --b random --c krejca --count 10k'))
    .action(async (mode: SeriesMode | undefined, flags: Flags) => {
      if (mode !== undefined && flags.series !== undefined) throw new InputError('the mode is given twice.');
      const { count, maxGames, log } = flags;
      const setup = {
        players: playersOf(flags),
        ...(await ruleOptionsOf(flags)),
        series: mode ?? flags.series ?? 'winner-fewer',
        count,
        maxGames,
        log,
      };
      await runAndDeliver(flags, (options) => runSeries({ ...setup, ...options }));
    });
}
