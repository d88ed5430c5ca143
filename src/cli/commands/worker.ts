import { InputError } from '../../engine/input/errors.js';
import { printable } from '../../report/printable.js';
import { type Definition, repeatable } from '../command.js';
import { queueOf, shared, type Typed } from '../flags.js';
import { interruptible } from '../interrupt.js';
import { warn } from '../terminal.js';

export const command: Definition = {
  description: "play other machines' batches from a queue",
  flags: {
    Worker: {
      '--queue <url>': 'the Redis to serve (default: $PRSI_SIM_QUEUE)',
      '--allow <strategy>': repeatable(
        'a plugin, a .py bot, an exec: command or a weights file that jobs may use; repeat it for more',
      ),
      '--league <folder>': 'allow every version that this league has now',
      ...shared('threads'),
    },
  },
  examples: [
    'prsi-sim worker --queue redis://127.0.0.1:6379',
    'prsi-sim worker --allow ./mine.ts --allow bot.py --allow house.weights',
  ],
  async action({ league, ...flags }: { queue?: string; allow?: string[]; league?: string; threads?: Typed }) {
    const queue = queueOf(flags);
    if (queue === undefined)
      throw new InputError('name the queue, with --queue redis://HOST:PORT or PRSI_SIM_QUEUE.');
    const { runWorker } = await import('../../run/queue/worker.js');
    const versions =
      league === undefined ? [] : (await import('../../host/league/kept.js')).playableIn(league);
    const allow = [...(flags.allow ?? []), ...versions];
    await interruptible((signal) =>
      runWorker({ ...flags, allow, queue, signal, onNews: (line) => warn(printable(line)) }),
    );
  },
};
