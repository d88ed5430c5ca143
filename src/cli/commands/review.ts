import { InputError } from '../../engine/input/errors.js';
import { readNumber } from '../../engine/input/settings.js';
import { reviewGame } from '../../experiments/review/game.js';
import { runReview } from '../../experiments/review/review.js';
import type { Result } from '../../formats/results.js';
import type { RunOptions } from '../../run/plan.js';
import { DEFAULT_JUDGE, LETTERS } from '../../sim/flags.js';
import type { Definition } from '../command.js';
import { runAndDeliver } from '../experiment.js';
import {
  checkGameAmong,
  experimentGroups,
  type FlagsFor,
  PLAYERS,
  playersOf,
  shared,
  type Typed,
} from '../flags.js';

type Flags = FlagsFor<RunOptions> &
  Partial<Record<'player' | 'judge' | 'compare' | 'log', string>> &
  Partial<Record<'games' | 'game' | 'match' | 'round', Typed>>;

/** `why` is followed by the first of `names` that is given. */
function refuse(flags: Flags, names: readonly (keyof Flags)[], why: string): void {
  const name = names.find((one) => flags[one] !== undefined);
  if (name) throw new InputError(`${why}, so drop --${name === 'onFault' ? 'on-fault' : name}.`);
}

async function reviewFile(file: string, { log, game, ...flags }: Flags): Promise<void> {
  const played = [...LETTERS, 'preset', 'rules', 'rule', 'games', 'onFault'] as const;
  refuse(flags, played, `${file} says how its games were played`);
  if (flags.queue) refuse(flags, ['queue'], 'a log is reviewed on this machine');
  // An empty queue overrides the variable.
  await runAndDeliver(
    { ...flags, file, queue: '' },
    ({ preset, rules, threads, onProgress, ...run }): Promise<Result> =>
      game === undefined ? runReview({ ...run, threads, onProgress }) : reviewGame({ ...run, game }),
  );
}

async function reviewPlayers(flags: Flags): Promise<unknown> {
  const { game, log, seed } = flags;
  refuse(flags, ['match', 'round'], 'no file is named to pick from');
  const setup = { ...flags, players: playersOf(flags) };
  if (game === undefined) return runAndDeliver(setup, runReview);
  if (seed === undefined) throw new InputError("--game needs the run's --seed, or its log.");
  if (log !== undefined) throw new InputError(`--game writes no log. To read ${log}, drop the players.`);
  await runAndDeliver({ ...setup, queue: '' }, ({ games, threads, onProgress, ...run }) =>
    reviewGame({ ...run, seed, game }),
  );
}

function checkOneGame(flags: Flags): void {
  const { game, games, threads, queue } = flags;
  refuse(
    { ...flags, queue: queue || undefined },
    ['compare', 'checkpoint', 'queue'],
    '--game is about one game',
  );
  // A match's whole command line may be pasted before `--game`.
  if (threads !== undefined) readNumber('threads', { min: 1, integer: true }, threads);
  if (games !== undefined) checkGameAmong(game, games);
}

async function review(path: string | undefined, flags: Flags): Promise<void> {
  if (path !== undefined && flags.log !== undefined) throw new InputError('name one log to review, not two.');
  if (flags.game === undefined) refuse(flags, ['round'], 'without --game all games count');
  else checkOneGame(flags);
  // With no players, `--log` is read as in `replay`, and so cannot be written over by mistake.
  const file = path ?? (LETTERS.some((letter) => flags[letter] !== undefined) ? undefined : flags.log);
  await (file === undefined ? reviewPlayers(flags) : reviewFile(file, flags));
}

export const command: Definition = {
  description: 'find the changes that make a player win more',
  arguments: { '[log]': 'games to review; without a log, it plays a match' },
  flags: {
    Players: {
      ...PLAYERS,
      '--games <count>': 'such as 2000 or 100k, rounded up to whole deals (default: 10000)',
    },
    Review: {
      '--player <which>': 'whose moves: a number from 0, a letter or a name (default: 0, which is A)',
      '--judge <strategy>': `any that rates its moves (default: ${DEFAULT_JUDGE})`,
      '--compare <version>': 'an earlier version: a strategy, or a review saved as JSON',
      '--game <number>': 'only this game, move by move, counting from 0',
      ...shared('match', 'round'),
    },
    ...experimentGroups({
      '--log <file>': 'write every game of the match there; with no --a, review that log',
    }),
  },
  examples: [
    'prsi-sim review --a ./mine.ts --b greedy --games 2000',
    'prsi-sim review --a ./mine.ts --b greedy --compare ./old.ts --out mine.html',
    'prsi-sim review games.jsonl --player 0',
    'prsi-sim review games.jsonl --game 41',
  ],
  action: review,
};
