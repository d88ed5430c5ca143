import type { Command } from 'commander';
import { InputError } from '../../engine/input/errors.js';
import { runSeries } from '../../experiments/match/match.js';
import type { SeriesMode } from '../../formats/constants.js';
import type { SeriesChoice } from '../../sim/series-setup.js';
import { addExperimentFlags, type ExperimentFlags, runAndDeliver } from '../experiment.js';
import { lineupGroup, logFlag, playersOf, seriesFlagsFor, single, type Typed } from '../flags.js';

interface Flags extends ExperimentFlags, Partial<SeriesChoice> {
  count?: Typed;
}

export function addSeries(program: Command): void {
  const command = program
    .command('series')
    .description('play series of games, for hand sizes or for points')
    .argument('[mode]', 'winner-fewer (the default), loser-more or points');
  const own = [
    single('--count <series>', 'how many series (default: 1000)'),
    ...seriesFlagsFor('the mode, as replay spells it'),
  ];
  addExperimentFlags(
    command,
    [['Series:', own], lineupGroup()],
    [
      'prsi-sim series loser-more --a greedy --b random --c krejca --count 10k',
      'prsi-sim series points --preset maumau --limit 150 --values O=20',
    ],
    logFlag(),
  ).action(async (mode: SeriesMode | undefined, flags: Flags) => {
    if (mode !== undefined && flags.series !== undefined) throw new InputError('the mode is given twice.');
    const { count, maxGames, limit, values, log } = flags;
    const setup = {
      players: playersOf(flags),
      series: mode ?? flags.series ?? 'winner-fewer',
      count,
      maxGames,
      limit,
      values,
      log,
    };
    await runAndDeliver(flags, (options) => runSeries({ ...setup, ...options }));
  });
}
