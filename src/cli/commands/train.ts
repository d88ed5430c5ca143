import type { Command } from 'commander';
import type { TrainingOptions } from '../../experiments/train/setup.js';
import { runTraining } from '../../experiments/train/train.js';
import type { CurvePoint } from '../../formats/results.js';
import { curveLine } from '../../report/kinds/training.js';
import { printable } from '../../report/printable.js';
import { runAndDeliver } from '../experiment.js';
import {
  addFlags,
  examples,
  faultFlag,
  kernelFlag,
  type OutputFlags,
  outputGroup,
  type RuleFlags,
  repeatable,
  ruleGroup,
  seedFlag,
  single,
  threadsFlag,
  timeoutFlag,
} from '../flags.js';
import { isTerminal, warn } from '../terminal.js';

type Flags = Omit<TrainingOptions, 'preset' | 'rules'> & RuleFlags & OutputFlags;

/** On a terminal the line replaces the progress bar, which comes back below it. */
function showPoint(point: CurvePoint): void {
  warn(`${isTerminal(process.stderr) ? '\r\x1b[K' : ''}${printable(curveLine(point))}`);
}

export function addTrain(program: Command): void {
  const [ruleHeading, ruleFlags] = ruleGroup();
  addFlags(
    program.command('train').description('learn weights for grandmaster, under your rules'),
    [
      'Training:',
      [
        single(
          '--for <player>',
          "grandmaster or champion (default: grandmaster, unless --from, --checkpoint or --weights is champion's)",
        ),
        single('--weights <file>', 'the file to write; play it with --a PLAYER:weights=FILE'),
        single('--games <count>', 'such as 200k or 2M, rounded up to whole steps (default: 500k)'),
        repeatable(
          '--against <strategy>',
          'self, past or any strategy; each mention gets an equal share of the games (default: self, past, greedy, random)',
        ),
        repeatable('--measure <strategy>', 'an opponent for the learning curve (default: greedy, random)'),
        single(
          '--from <file>',
          "weights to start from, the player's name for its shipped ones, or nothing (default: the shipped ones; for champion, nothing)",
        ),
        single(
          '--rate <number>',
          'the learning rate, which falls evenly to zero (default: 0.0005; for champion, 0.002)',
        ),
      ],
    ],
    [
      ruleHeading,
      [
        ...ruleFlags,
        single(
          '--mix <name>',
          'in place of those: presets for the four of Prší, random for any options, or family for card effects too',
        ),
      ],
    ],
    [
      'Running:',
      [
        seedFlag(),
        threadsFlag(),
        single('--checkpoint <file>', 'save progress there; the same command goes on from it'),
        timeoutFlag(),
        faultFlag(),
        kernelFlag(),
      ],
    ],
    outputGroup(),
  )
    .addHelpText(
      'after',
      examples(
        'prsi-sim train --rules house.toml --weights house.weights',
        'prsi-sim train --against ./mine.ts --games 2M --weights nemesis.weights',
      ),
    )
    .action(async (flags: Flags) => {
      const { weights, games, against, measure, mix, from, rate } = flags;
      const setup = { for: flags.for, weights, games, against, measure, mix, from, rate };
      // Training stays on this machine, whatever PRSI_SIM_QUEUE says.
      await runAndDeliver({ ...flags, queue: '' }, (options) =>
        runTraining({ ...setup, ...options, onCurve: showPoint }),
      );
    });
}
