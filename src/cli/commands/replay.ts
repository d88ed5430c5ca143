import { InputError, RunError } from '../../engine/input/errors.js';
import { type Replay, type ReplayOptions, replay } from '../../experiments/inspect/replay.js';
import { jsonText } from '../../report/formats.js';
import { replayText } from '../../report/replay.js';
import { type Definition, HIDDEN } from '../command.js';
import {
  checkGameAmong,
  type FlagsFor,
  optionsOf,
  PLAYERS,
  playersOf,
  ruleGroup,
  seriesFlagsFor,
  shared,
  type Typed,
} from '../flags.js';
import { interruptible } from '../interrupt.js';
import { print, warnOf } from '../terminal.js';

type Flags = FlagsFor<ReplayOptions> & { log?: string; match?: Typed; games?: Typed; threads?: Typed };

async function replayOf(path: string | undefined, flags: Flags, signal: AbortSignal): Promise<Replay> {
  const { game = 0, match, log, json, threads, moveTimeout, inProcess, kernel, ...run } = flags;
  const running = { game, moveTimeout, inProcess, kernel, signal };
  if (path !== undefined && log !== undefined) throw new InputError('name one file to replay from, not two.');
  const file = path ?? log;
  if (file !== undefined) {
    const [extra] = Object.keys(run);
    if (extra) throw new InputError(`${file} says how its games were played, so drop the flag for ${extra}.`);
    return replay({ ...running, file, match });
  }
  if (match !== undefined) throw new InputError('--match picks from a saved result. Name its file.');
  const { games, ...setup } = run;
  if (games !== undefined) checkGameAmong(game, games);
  return replay({ ...running, players: playersOf(setup), ...(await optionsOf(setup)) });
}

export const command: Definition = {
  description: 'show one game of a run, turn by turn',
  arguments: { '[file]': "a saved JSON result or a log; without one, repeat the run's flags" },
  flags: {
    'Which game': {
      '--game <number>': 'counting from 0 (default: 0)',
      ...shared('match'),
      '--log <file>': 'the log to read it from',
      '--seed <text>': "the run's seed",
      ...seriesFlagsFor('show a whole series'),
    },
    Players: PLAYERS,
    ...ruleGroup(),
    Running: {
      ...shared('move-timeout', 'on-fault', 'in-process', 'no-kernel', 'json'),
      // These let a match's whole command line be pasted.
      '--threads <count>': HIDDEN,
      '--games <count>': HIDDEN,
    },
  },
  examples: [
    'prsi-sim replay result.json --game 41',
    'prsi-sim replay --a ./mine.ts --b greedy --seed 7 --game 41',
  ],
  async action(path: string | undefined, flags: Flags) {
    const result = await interruptible((signal) => replayOf(path, flags, signal));
    warnOf(result);
    await print(flags.json ? jsonText(result) : replayText(result));
    if (result.fault) throw new RunError(result.fault);
  },
};
