import { InputError } from '../../engine/input/errors.js';
import { runSeries, type SeriesOptions } from '../../experiments/match/match.js';
import type { SeriesMode } from '../../formats/constants.js';
import type { Definition } from '../command.js';
import { runAndDeliver } from '../experiment.js';
import { experimentGroups, type FlagsFor, PLAYERS, playersOf, seriesFlagsFor, shared } from '../flags.js';

export const command: Definition = {
  description: 'play series of games, for hand sizes or for points',
  arguments: { '[mode]': 'winner-fewer (the default), loser-more or points' },
  flags: {
    Series: {
      '--count <series>': 'how many series (default: 1000)',
      ...seriesFlagsFor('the mode, as replay spells it'),
    },
    Players: PLAYERS,
    ...experimentGroups(shared('log')),
  },
  examples: [
    'prsi-sim series loser-more --a greedy --b random --c krejca --count 10k',
    'prsi-sim series points --preset maumau --limit 150 --values O=20',
    'prsi-sim series points --scoring winner --double O --values KL=50',
  ],
  async action(mode: SeriesMode | undefined, flags: FlagsFor<Partial<SeriesOptions>>) {
    if (mode !== undefined && flags.series !== undefined) throw new InputError('the mode is given twice.');
    const series = mode ?? flags.series ?? 'winner-fewer';
    await runAndDeliver({ ...flags, players: playersOf(flags), series }, runSeries);
  },
};
