import type { Command } from 'commander';
import { runSeries } from '../../experiments/series.js';
import type { SeriesMode } from '../../formats/constants.js';
import { InputError } from '../../input/errors.js';
import { addExperimentFlags, type ExperimentFlags, runAndDeliver } from '../experiment.js';
import { lineupGroup, logFlag, playersOf, single, type Typed } from '../flags.js';

interface Flags extends ExperimentFlags {
  series?: SeriesMode;
  count?: Typed;
  maxGames?: Typed;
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
  addExperimentFlags(
    command,
    [['Series:', own], lineupGroup()],
    ['prsi-sim series loser-more --a greedy --b random --c krejca --count 10k'],
    logFlag(),
  ).action(async (mode: SeriesMode | undefined, flags: Flags) => {
    if (mode !== undefined && flags.series !== undefined) throw new InputError('the mode is given twice.');
    const { count, maxGames, log } = flags;
    const setup = {
      players: playersOf(flags),
      series: mode ?? flags.series ?? 'winner-fewer',
      count,
      maxGames,
      log,
    };
    await runAndDeliver(flags, (options) => runSeries({ ...setup, ...options }));
  });
}
