import { InputError } from '../../engine/input/errors.js';
import { interruptibly } from '../../run/local.js';
import { type Definition, repeatable } from '../command.js';
import { type CommonFlags, optionsOf, ruleGroup, shared, type Typed } from '../flags.js';
import { interruptible } from '../interrupt.js';

export const command: Definition = {
  description: 'play for the Python package, which starts this by itself',
  flags: {
    Games: {
      '--against <strategy>': repeatable('an opponent; repeat it for up to five (default: greedy)'),
      '--games <count>': 'the games that are played side by side (default: 1)',
      ...shared('move-timeout', 'no-kernel'),
    },
    ...ruleGroup(),
  },
  async action(flags: CommonFlags & { against?: string[]; games?: Typed }) {
    if (process.stdin.isTTY)
      throw new InputError('this command talks to the Python package prsi_sim, and not to a terminal.');
    const { converse, greet } = await import('../environment/conversation.js');
    greet();
    const { withEnvironment } = await import('../../experiments/train/environment.js');
    const { against = ['greedy'], games: slots = 1, ...options } = await optionsOf(flags);
    await interruptible((signal) =>
      withEnvironment({ ...options, against, slots, signal }, (environment) =>
        interruptibly(converse(environment, process.stdin), signal),
      ),
    ).finally(() => process.stdin.destroy());
  },
};
