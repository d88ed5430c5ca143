import { interruptibly } from '../../run/local.js';
import { OUTSIDE, type PlanOptions } from '../../run/plan.js';
import { type Definition, repeatable } from '../command.js';
import type { Python } from '../environment/python.js';
import { type CommonFlags, optionsOf, ruleGroup, shared, type Typed } from '../flags.js';
import { interruptible } from '../interrupt.js';
import { warnOf } from '../terminal.js';

interface Flags extends CommonFlags {
  player?: string[];
  games?: Typed;
  record?: boolean;
}

async function serve(
  log: string | undefined,
  flags: Flags,
  python: Python,
  signal: AbortSignal,
): Promise<void> {
  const { player: players = ['python:policy'], games, record, ...rest } = await optionsOf(flags);
  const options: PlanOptions = { ...rest, signal, [OUTSIDE]: python.ask };
  if (!record) {
    const [{ withEnvironment }, { converse }] = await Promise.all([
      import('../../experiments/train/environment.js'),
      import('../environment/conversation.js'),
    ]);
    return withEnvironment({ ...options, players, slots: games ?? 1 }, (environment) =>
      interruptibly(converse(environment, python.frames), signal),
    );
  }
  const { recordLog, recordMatch } = await import('../../experiments/train/record.js');
  const take: Parameters<typeof recordLog>[1] = (rules, rows) =>
    interruptibly(python.send('rows', rules, rows), signal);
  if (log !== undefined) await recordLog(log, take);
  else warnOf({ warnings: await recordMatch({ ...options, players, games }, take) });
}

export const command: Definition = {
  description: 'play for the Python package, which starts this by itself',
  arguments: { '[log]': 'with --record, give every move of this log instead' },
  flags: {
    Games: {
      '--player <strategy>': repeatable('each of the lineup in turn; python:NAME is played by the package'),
      '--games <count>': 'the games that are played side by side, or recorded',
      '--record': "give the first player's moves in a match, as rows",
      ...shared('seed', 'threads', 'move-timeout', 'no-kernel'),
    },
    ...ruleGroup(),
  },
  async action(log: string | undefined, flags: Flags) {
    const python = new (await import('../environment/python.js')).Python();
    await interruptible((signal) => serve(log, flags, python, signal))
      .then(python.end)
      .finally(() => process.stdin.destroy());
  },
};
