import type { Command } from 'commander';
import { InputError, RunError } from '../../engine/input/errors.js';
import { type Replay, replay } from '../../experiments/inspect/replay.js';
import { jsonText } from '../../report/formats.js';
import { replayText } from '../../report/replay.js';
import type { SeriesChoice } from '../../sim/series-setup.js';
import {
  addFlags,
  checkGameAmong,
  examples,
  faultFlag,
  inProcessFlag,
  jsonFlag,
  kernelFlag,
  type LineupFlags,
  lineupGroup,
  matchFlag,
  playersOf,
  type RuleFlags,
  type RunFlags,
  ruleGroup,
  ruleOptionsOf,
  seriesFlagsFor,
  single,
  type Typed,
  threadsFlag,
  timeoutFlag,
} from '../flags.js';
import { interruptible } from '../interrupt.js';
import { print, warnOf } from '../terminal.js';

interface Flags extends LineupFlags, RuleFlags, RunFlags, Partial<SeriesChoice> {
  game?: Typed;
  games?: Typed;
  match?: Typed;
  log?: string;
  json?: boolean;
}

async function replayOf(path: string | undefined, flags: Flags, signal: AbortSignal): Promise<Replay> {
  const {
    game = 0,
    match,
    log,
    json: _json,
    threads: _threads,
    moveTimeout,
    inProcess,
    kernel,
    ...run
  } = flags;
  if (path !== undefined && log !== undefined) throw new InputError('name one file to replay from, not two.');
  const file = path ?? log;
  if (file !== undefined) {
    const [extra] = Object.keys(run);
    if (extra) throw new InputError(`${file} says how its games were played, so drop the flag for ${extra}.`);
    return replay({ file, game, match, moveTimeout, inProcess, kernel, signal });
  }
  if (match !== undefined) throw new InputError('--match picks from a saved result. Name its file.');
  const { seed, onFault, series, maxGames, limit, values, games } = run;
  if (games !== undefined) checkGameAmong(game, games);
  const setup = { players: playersOf(flags), ...(await ruleOptionsOf(flags)), seed: seed as string };
  return replay({
    ...setup,
    game,
    onFault,
    series,
    maxGames,
    limit,
    values,
    moveTimeout,
    inProcess,
    kernel,
    signal,
  });
}

export function addReplay(program: Command): void {
  const command = program
    .command('replay')
    .description('show one game of a run, turn by turn')
    .argument('[file]', "a saved JSON result or a log; without one, repeat the run's flags");
  addFlags(
    command,
    [
      'Which game:',
      [
        single('--game <number>', 'counting from 0 (default: 0)'),
        matchFlag(),
        single('--log <file>', 'the log to read it from'),
        single('--seed <text>', "the run's seed"),
        ...seriesFlagsFor('show a whole series'),
      ],
    ],
    lineupGroup(),
    ruleGroup(),
    // The hidden two let a match's whole command line be pasted.
    [
      'Running:',
      [
        timeoutFlag(),
        faultFlag(),
        inProcessFlag(),
        kernelFlag(),
        jsonFlag(),
        threadsFlag().hideHelp(),
        single('--games <count>', '').hideHelp(),
      ],
    ],
  )
    .addHelpText(
      'after',
      examples(
        'prsi-sim replay result.json --game 41',
        'prsi-sim replay --a ./mine.ts --b greedy --seed 7 --game 41',
      ),
    )
    .action(async (path: string | undefined, flags: Flags) => {
      const result = await interruptible((signal) => replayOf(path, flags, signal));
      warnOf(result);
      await print(flags.json ? jsonText(result) : replayText(result));
      if (result.fault) throw new RunError(result.fault);
    });
}
