import type { Command } from 'commander';
import { InputError } from '../../engine/input/errors.js';
import { interruptibly } from '../../run/local.js';
import {
  addFlags,
  kernelFlag,
  type RuleFlags,
  repeatable,
  ruleGroup,
  ruleOptionsOf,
  single,
  type Typed,
  timeoutFlag,
} from '../flags.js';
import { interruptible } from '../interrupt.js';

interface Flags extends RuleFlags {
  against?: string[];
  games?: Typed;
  moveTimeout?: Typed;
  kernel?: boolean;
}

export function addEnvironment(program: Command): void {
  const command = program
    .command('environment')
    .description('play for the Python package, which starts this by itself');
  const own = [
    repeatable('--against <strategy>', 'an opponent; repeat it for up to five (default: greedy)'),
    single('--games <count>', 'the games that are played side by side (default: 1)'),
    timeoutFlag(),
    kernelFlag(),
  ];
  addFlags(command, ['Games:', own], ruleGroup()).action(async (flags: Flags) => {
    if (process.stdin.isTTY)
      throw new InputError('this command talks to the Python package prsi_sim, and not to a terminal.');
    const { converse, greet } = await import('../environment/conversation.js');
    greet();
    const { withEnvironment } = await import('../../experiments/train/environment.js');
    const { against = ['greedy'], games = 1, moveTimeout, kernel } = flags;
    const options = { against, slots: games, moveTimeout, kernel, ...(await ruleOptionsOf(flags)) };
    await interruptible((signal) =>
      withEnvironment({ ...options, signal }, (environment) =>
        interruptibly(converse(environment, process.stdin), signal),
      ),
    ).finally(() => process.stdin.destroy());
  });
}
