// What the three ways to count a review's games have in common.
import type { Game } from '../../engine/game.js';
import { moveText } from '../../engine/notation.js';
import { loggedPositionText } from '../../engine/position-text.js';
import type { Mistake, Tally } from '../../formats/parts.js';
import type { Fault } from '../fault.js';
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
  addGame(game: Reviewable): Fault | undefined;
  /** Nothing of a deal counts before this. */
  endDeal(): void;
}

/** Has the judge rate each real choice of the reviewed player. */
export const rateChoices = (
  { judge, moment, seat }: Reviewable,
  hear: (rating: Rating, game: Game) => void,
): Fault | undefined =>
  judge.walk(moment, { wants: (game) => game.seat === seat && isRealChoice(game), hear });

/** Nothing unless it loses at least as much as `rival`, since writing a position down takes time. */
export function mistakeOf(
  { played, best, loss }: Rating,
  game: Game,
  { moment, round }: Reviewable,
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
