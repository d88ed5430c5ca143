import type { Command } from 'commander';
import { InputError } from '../../engine/input/errors.js';
import { printable } from '../../report/printable.js';
import { addFlags, examples, queueFlag, queueOf, repeatable, type Typed, threadsFlag } from '../flags.js';
import { interruptible } from '../interrupt.js';
import { warn } from '../terminal.js';

interface Flags {
  queue?: string;
  allow?: string[];
  threads?: Typed;
}

export function addWorker(program: Command): void {
  const command = program.command('worker').description("play other machines' batches from a queue");
  const allow = repeatable(
    '--allow <strategy>',
    'a plugin, a .py bot, an exec: command or a weights file that jobs may use; repeat it for more',
  );
  addFlags(command, ['Worker:', [queueFlag('the Redis to serve'), allow, threadsFlag()]])
    .addHelpText(
      'after',
      examples(
        'prsi-sim worker --queue redis://127.0.0.1:6379',
        'prsi-sim worker --allow ./mine.ts --allow bot.py --allow house.weights',
      ),
    )
    .action(async (flags: Flags) => {
      const queue = queueOf(flags);
      if (queue === undefined)
        throw new InputError('name the queue, with --queue redis://HOST:PORT or PRSI_SIM_QUEUE.');
      const { runWorker } = await import('../../run/queue/worker.js');
      await interruptible((signal) =>
        runWorker({ ...flags, queue, signal, onNews: (line) => warn(printable(line)) }),
      );
    });
}
