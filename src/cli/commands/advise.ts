import { hasCard, rankOf } from '../../engine/cards.js';
import { InputError } from '../../engine/input/errors.js';
import { RANK_NAMES } from '../../engine/notation.js';
import { parsePosition } from '../../engine/position-text.js';
import {
  type Advice,
  type AdviseOptions,
  advise,
  type RecordedTurn,
  type SeenPosition,
} from '../../experiments/inspect/advise.js';
import { isFile } from '../../host/files/read.js';
import { isStrategyFile } from '../../host/plugins/entrants.js';
import { percent, points } from '../../report/figures.js';
import { jsonText } from '../../report/formats.js';
import { printable } from '../../report/printable.js';
import { tableText } from '../../report/text.js';
import type { RunOptions } from '../../run/plan.js';
import { LETTERS } from '../../sim/flags.js';
import type { Definition } from '../command.js';
import {
  type FlagsFor,
  FURTHER_PLAYERS,
  optionsOf,
  playersOf,
  ruleGroup,
  shared,
  strategyOf,
} from '../flags.js';
import { interruptible } from '../interrupt.js';
import { print, warn, warnOf } from '../terminal.js';

type Flags = FlagsFor<RunOptions> &
  Partial<Omit<SeenPosition, 'opponents'> & RecordedTurn & Record<'log' | 'opponents' | 'position', string>>;

const isAnyGiven = (...flags: unknown[]): boolean => flags.some((flag) => flag !== undefined);

/** `--a` then names a player of that match, and not whom to ask. */
const isOfMatch = (flags: Flags): boolean => LETTERS.slice(1).some((letter) => flags[letter] !== undefined);

/** The words after the command are a strategy, a file of games, or both in that order. */
function namesIn([first, second]: (string | undefined)[], flags: Flags): { named?: string; file?: string } {
  if (second !== undefined && flags.log !== undefined)
    throw new InputError('name one file of games, not two.');
  if (isOfMatch(flags)) return { named: first, file: second ?? flags.log };
  const isOfGames = (word = ''): boolean =>
    /^([a-z]:)?[^:]*\.jsonl?$/i.test(word) ||
    (flags.turn !== undefined && isFile(word) && !isStrategyFile(word));
  if (!isAnyGiven(second, flags.log) && isOfGames(first)) return { named: flags.a, file: first };
  if (second !== undefined && isOfGames(first))
    throw new InputError(`name the strategy first, as in: prsi-sim advise ${second} ${first}`);
  return { named: strategyOf(first, flags), file: second ?? flags.log };
}

function positionOf(file: string | undefined, flags: Flags): AdviseOptions['position'] {
  const { position, hand, top, opponents, suit, owed, stopped, pile, drawn, run, answered } = flags;
  const { game, turn, match, round } = flags;
  const details = { suit, owed, stopped, pile, drawn, run, answered };
  const isDescribed = isAnyGiven(hand, top, opponents, ...Object.values(details));
  if (file !== undefined || isOfMatch(flags)) {
    const source = file ?? 'the match';
    if (isDescribed || position !== undefined)
      throw new InputError(`the position comes from ${source}. Drop the flags that describe it.`);
    if (turn === undefined) throw new InputError(`say which turn of ${source}, as in: --game 41 --turn 9`);
    if (isOfMatch(flags) ? isAnyGiven(file, match, round) : isAnyGiven(flags.onFault))
      throw new InputError('name either a file of games or the players of a match, not both.');
    return file === undefined
      ? { players: playersOf(flags), onFault: flags.onFault, game: game ?? 0, turn }
      : { file, game: game ?? 0, turn, match, round };
  }
  if (isAnyGiven(game, turn, match, round))
    throw new InputError(
      'name the log that the game is in, as in: prsi-sim advise games.jsonl --game 41 --turn 9',
    );
  if (position !== undefined) {
    if (isDescribed)
      throw new InputError('--position is the whole position. Drop the other flags that describe it.');
    return position;
  }
  if (hand === undefined || top === undefined || opponents === undefined) {
    throw new InputError('describe the position, as in: --hand "7H 9L OB" --top 9H --opponents 3');
  }
  // The library reads numbers as they are typed.
  const sizes = opponents.split(/[\s,;]+/).filter(Boolean) as unknown as number[];
  return { hand, top, ...details, opponents: sizes };
}

function adviceText({ player, move, moves, seed, position, played, reasons }: Advice): string {
  const rows = moves?.map((rated) => [rated.move, percent(rated.chance)]);
  const table = rows
    ? `${tableText({ head: ['Move', 'Chance of winning after it'], rows, textColumns: 1 })}\n`
    : '';
  const loss = moves
    ? moves[0].chance - (moves.find((rated) => rated.move === played) ?? moves[0]).chance
    : 0;
  const rating = moves && loss > 0 ? `, which is rated ${points(loss)} points below ${moves[0].move}` : '';
  const recorded =
    played === undefined ? '' : `Position: ${position}\nIn the game, ${played} was played${rating}.\n`;
  const why = reasons ? `${reasons.join('\n')}\n` : '';
  return `${printable(`${player.label} plays ${move} (seed: ${seed})`)}\n${recorded}${why}${table}`;
}

/** A debt or a stop on top may or may not have been served, and leaving that out is easy. */
function warnIfUnsaid({ position, rules }: Advice, { owed, stopped, run, position: whole }: Flags): void {
  if (whole !== undefined || owed !== undefined || stopped || run !== undefined) return;
  const { top, view } = parsePosition(position, rules);
  if (hasCard(view.cardsWith('skip'), top))
    warn(`note: the ${RANK_NAMES[rankOf(top)]} on top is taken as served. If it stops you, add --stopped.`);
  if (view.debtOf(top) > 0)
    warn(`note: the top card is taken as served. If you owe cards, add --owed ${view.debtOf(top)}.`);
}

export const command: Definition = {
  description: "print a strategy's move in a position",
  arguments: {
    '[strategy]': 'whom to ask (default: grandmaster)',
    '[file]': 'a log or a saved result to take the position from, with all that was played before it',
  },
  flags: {
    Position: {
      '--hand <cards>': 'your cards: 7H, 10l, "seven of hearts", "červená sedma", kule-8',
      '--top <card>': 'the top card; an over with the suit it named, as OH:L',
      '--opponents <sizes>': "each opponent's number of cards, in playing order",
      '--suit <suit>': 'the suit that an over on top named',
      '--owed <cards>': 'the cards you must draw unless you answer',
      '--stopped': 'the top card is stopping you',
      '--pile <cards>': 'the cards under the top one, oldest first',
      '--drawn <card>': 'under playAfterDraw, the card just drawn',
      '--run <cards>':
        'under the rule several, how many cards of one rank you have just laid, if you may add more',
      '--answered <cards>': 'with --run, how many cards you owed before you laid the first of them',
      '--position <text>': 'or all of it in position notation, as a fault prints it',
    },
    'Or a turn of a game': {
      '--game <number>': 'counting from 0 (default: 0)',
      '--turn <number>': 'counting from 1',
      ...shared('match', 'round'),
      '--log <file>': 'another way to name the file',
      '--b <strategy>': 'in place of a file: with --a and --seed, the match to play that game of again',
      ...FURTHER_PLAYERS,
      ...shared('on-fault'),
    },
    ...ruleGroup(),
    Running: shared('a', 'seed', 'move-timeout', 'in-process', 'no-kernel', 'json'),
  },
  examples: [
    'prsi-sim advise --hand "7H 9L OB" --top 9H --opponents 3',
    'prsi-sim advise greedy --hand "zelená sedma, kule-8" --top 7B --owed 2 --opponents 1,4',
    'prsi-sim advise games.jsonl --game 41 --turn 9',
  ],
  async action(first: string | undefined, second: string | undefined, flags: Flags) {
    const { named, file } = namesIn([first, second], flags);
    const position = positionOf(file, flags);
    const { preset, rules, seed, moveTimeout, inProcess, kernel } = await optionsOf(flags);
    const advice = await interruptible((signal) =>
      advise({ strategy: named, position, preset, rules, seed, moveTimeout, inProcess, kernel, signal }),
    );
    if (flags.turn === undefined) warnIfUnsaid(advice, flags);
    warnOf(advice);
    await print(flags.json ? jsonText(advice) : adviceText(advice));
  },
};
