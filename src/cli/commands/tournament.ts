import { runTournament } from '../../experiments/tournament/tournament.js';
import type { Definition } from '../command.js';
import { runAndDeliver } from '../experiment.js';
import { type CommonFlags, experimentGroups, shared } from '../flags.js';

export const command: Definition = {
  description: 'rate several strategies on common deals',
  arguments: { '<strategies...>': 'at least as many as a table seats' },
  flags: {
    Tournament: {
      '--games <count>': 'at each table (default: 10000)',
      '--gauntlet': 'only the first strategy against the rest',
    },
    ...experimentGroups(shared('log')),
  },
  examples: [
    'prsi-sim tournament random ace-first greedy mcts --games 20000',
    'prsi-sim tournament ./mine.ts random krejca greedy --gauntlet --rule players=3',
  ],
  action: (players: string[], flags: CommonFlags) => runAndDeliver({ ...flags, players }, runTournament),
};
