// What the three ways to count a review's games have in common.
import type { Move } from '../../engine/moves.js';
import { moveText } from '../../engine/notation.js';
import { loggedPositionText } from '../../engine/position-text.js';
import type { Mistake, Tally } from '../../formats/parts.js';
import type { PlayedGame } from '../referee.js';
import { type Judge, LOSS_PARTS, type Rating } from './judge.js';
import { isRealChoice } from './kinds.js';

export interface Reviewable extends PlayedGame {
  /** Seated under this game's rules. */
  judge: Judge;
  /** That of the reviewed player. */
  seat: number;
  /** Only in a series. */
  round?: number;
}

export interface Counter {
  /** Its part of the batch's tally. */
  readonly tally: Pick<Tally, 'review' | 'survey' | 'trial'>;
  /** It has all the games judged first, so that a deal in which it halts does not count. */
  addDeal(games: Reviewable[]): void;
}

/** The reviewed player's move at each real choice, while the judge's game stands just before it. */
export const choicesIn = ({ judge, moment, seat }: Reviewable): Iterable<Move> =>
  judge.walk(moment, (game) => game.seat === seat && isRealChoice(game));

/** Nothing unless it loses at least as much as `rival`, since writing a position down takes time. */
export function mistakeOf(
  { played, best, loss }: Rating,
  { judge: { game }, moment, round }: Reviewable,
  rival: Mistake | null | undefined,
): Mistake | undefined {
  if (loss === 0 || loss / LOSS_PARTS < (rival?.loss ?? 0)) return undefined;
  return {
    game: moment.game,
    ...(round !== undefined && { round }),
    turn: game.turns + 1,
    position: loggedPositionText(game),
    played: moveText(played.move),
    best: moveText(best.move),
    loss: loss / LOSS_PARTS,
  };
}
