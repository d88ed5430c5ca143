import { checkHealth } from '../../experiments/health/health.js';
import type { Definition } from '../command.js';
import { runAndDeliver } from '../experiment.js';
import { type CommonFlags, experimentGroups, shared } from '../flags.js';

export const command: Definition = {
  description: 'say whether rules are fair, reward skill and survive cheap tricks',
  flags: {
    Checks: {
      '--against <strategy>': 'the good player, whom no trick should beat (default: grandmaster)',
      '--games <count>':
        'for each trick, at least 1000; the good player plays a tenth as many (default: 20k)',
      ...shared('table-sizes', 'turn-seconds'),
    },
    ...experimentGroups(),
  },
  examples: ['prsi-sim health --rules ours.toml --table-sizes 3,4'],
  action: (flags: CommonFlags) => runAndDeliver(flags, checkHealth),
};
