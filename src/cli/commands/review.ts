import type { Command } from 'commander';
import { InputError } from '../../engine/input/errors.js';
import { readNumber } from '../../engine/input/settings.js';
import { reviewGame } from '../../experiments/review/game.js';
import { runReview } from '../../experiments/review/review.js';
import type { Result } from '../../formats/results.js';
import { DEFAULT_JUDGE, LETTERS } from '../../sim/flags.js';
import { addExperimentFlags, type ExperimentFlags, runAndDeliver } from '../experiment.js';
import {
  checkGameAmong,
  lineupGroup,
  matchFlag,
  playersOf,
  roundFlag,
  single,
  type Typed,
} from '../flags.js';

interface Flags extends ExperimentFlags {
  player?: string;
  judge?: string;
  compare?: string;
  game?: Typed;
  match?: Typed;
  round?: Typed;
}

/** `why` is followed by the first of `names` that is given. */
function refuse(flags: Flags, names: readonly (keyof Flags)[], why: string): void {
  const name = names.find((one) => flags[one] !== undefined);
  if (name) throw new InputError(`${why}, so drop --${name === 'onFault' ? 'on-fault' : name}.`);
}

async function reviewFile(file: string, flags: Flags): Promise<void> {
  const { player, judge, compare, game, match, round } = flags;
  refuse(
    flags,
    [...LETTERS, 'preset', 'rules', 'rule', 'games', 'onFault'],
    `${file} says how its games were played`,
  );
  if (flags.queue) refuse(flags, ['queue'], 'a log is reviewed on this machine');
  // An empty queue overrides the variable.
  await runAndDeliver<Result>(
    { ...flags, queue: '' },
    ({ preset: _, rules: __, threads, onProgress, ...run }) =>
      game === undefined
        ? runReview({ ...run, threads, onProgress, file, match, player, judge, compare })
        : reviewGame({ ...run, file, match, game, round, player, judge }),
  );
}

async function reviewPlayers(flags: Flags): Promise<void> {
  const { player, judge, compare, game, games, log, seed } = flags;
  refuse(flags, ['match', 'round'], 'no file is named to pick from');
  const setup = { players: playersOf(flags), player, judge };
  if (game === undefined) {
    await runAndDeliver(flags, (run) => runReview({ ...run, ...setup, games, log, compare }));
    return;
  }
  if (seed === undefined) throw new InputError("--game needs the run's --seed, or its log.");
  if (log !== undefined) throw new InputError(`--game writes no log. To read ${log}, drop the players.`);
  await runAndDeliver({ ...flags, queue: '' }, ({ threads: _, onProgress: __, ...run }) =>
    reviewGame({ ...run, ...setup, seed, game }),
  );
}

/** A match's whole command line may be pasted before `--game`. */
function checkPasted({ game, games, threads }: Flags): void {
  if (threads !== undefined) readNumber('threads', { min: 1, integer: true }, threads);
  if (games !== undefined) checkGameAmong(game, games);
}

async function review(path: string | undefined, flags: Flags): Promise<void> {
  if (path !== undefined && flags.log !== undefined) throw new InputError('name one log to review, not two.');
  if (flags.game === undefined) refuse(flags, ['round'], 'without --game all games count');
  else
    refuse(
      flags,
      ['compare', 'checkpoint', ...(flags.queue ? (['queue'] as const) : [])],
      '--game is about one game',
    );
  if (flags.game !== undefined) checkPasted(flags);
  // With no players, `--log` is read as in `replay`, and so cannot be written over by mistake.
  const file = path ?? (LETTERS.some((letter) => flags[letter] !== undefined) ? undefined : flags.log);
  await (file === undefined ? reviewPlayers(flags) : reviewFile(file, flags));
}

export function addReview(program: Command): void {
  const command = program
    .command('review')
    .description('find the changes that make a player win more')
    .argument('[log]', 'games to review; without a log, it plays a match');
  addExperimentFlags(
    command,
    [
      lineupGroup(
        single('--games <count>', 'such as 2000 or 100k, rounded up to whole deals (default: 10000)'),
      ),
      [
        'Review:',
        [
          single(
            '--player <which>',
            'whose moves: a number from 0, a letter or a name (default: 0, which is A)',
          ),
          single('--judge <strategy>', `any that rates its moves (default: ${DEFAULT_JUDGE})`),
          single('--compare <version>', 'an earlier version: a strategy, or a review saved as JSON'),
          single('--game <number>', 'only this game, move by move, counting from 0'),
          matchFlag(),
          roundFlag(),
        ],
      ],
    ],
    [
      'prsi-sim review --a ./mine.ts --b greedy --games 2000',
      'prsi-sim review --a ./mine.ts --b greedy --compare ./old.ts --out mine.html',
      'prsi-sim review games.jsonl --player 0',
      'prsi-sim review games.jsonl --game 41',
    ],
    single('--log <file>', 'write every game of the match there; with no --a, review that log'),
  ).action(review);
}
