import type { TrainingOptions } from '../../experiments/train/setup.js';
import { runTraining } from '../../experiments/train/train.js';
import type { CurvePoint } from '../../formats/results.js';
import { curveLine } from '../../report/kinds/training.js';
import { printable } from '../../report/printable.js';
import { type Definition, repeatable } from '../command.js';
import { runAndDeliver } from '../experiment.js';
import { type FlagsFor, ruleGroup, shared } from '../flags.js';
import { isTerminal, warn } from '../terminal.js';

/** On a terminal the line replaces the progress bar, which comes back below it. */
function showPoint(point: CurvePoint): void {
  warn(`${isTerminal(process.stderr) ? '\r\x1b[K' : ''}${printable(curveLine(point))}`);
}

export const command: Definition = {
  description: 'learn weights for grandmaster, under your rules',
  flags: {
    Training: {
      '--for <player>':
        "grandmaster or champion (default: grandmaster, unless --from, --checkpoint or --weights is champion's)",
      '--weights <file>': 'the file to write; play it with --a PLAYER:weights=FILE',
      '--games <count>': 'such as 200k or 2M, rounded up to whole steps (default: 500k)',
      '--against <strategy>': repeatable(
        'self, past or any strategy; each mention gets an equal share of the games (default: self, past, greedy, random)',
      ),
      '--measure <strategy>': repeatable('an opponent for the learning curve (default: greedy, random)'),
      '--from <file>':
        "weights to start from, the player's name for its shipped ones, or nothing (default: the shipped ones; for champion, nothing)",
      '--rate <number>':
        'the learning rate, which falls evenly to zero (default: 0.0005; for champion, 0.002)',
    },
    ...ruleGroup({
      '--mix <name>':
        'in place of those: presets for the four of Prší, random for its options, family for card effects too, or further for the further rules',
    }),
    Running: shared('seed', 'threads', 'checkpoint', 'move-timeout', 'on-fault', 'no-kernel'),
    Output: shared('json', 'out'),
  },
  examples: [
    'prsi-sim train --rules house.toml --weights house.weights',
    'prsi-sim train --against ./mine.ts --games 2M --weights nemesis.weights',
  ],
  // Training stays on this machine, whatever PRSI_SIM_QUEUE says.
  action: (flags: FlagsFor<TrainingOptions>) =>
    runAndDeliver({ ...flags, queue: '', onCurve: showPoint }, runTraining),
};
