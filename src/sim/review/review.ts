import type { Rules } from '../../engine/rules.js';
import type { Change } from '../../formats/parts.js';

/** A line of a log, which has been checked. */
export interface LoggedGame {
  rules: Rules;
  /** In place of the review's. */
  player: number;
  text: string;
}

/** What a review does with some deals. By default it counts the player's losses. */
export interface Review {
  /** The index of the one whose moves are rated. */
  player: number;
  /** Find examples instead, and changes that need no judge. */
  survey?: boolean;
  /** Play each game again instead, with each of these changes to the player. */
  trial?: Change[];
  /** For a job: reads the deals of a log, which take the place of new ones. It is called in deal order. */
  read?(from: number, to: number): Promise<LoggedGame[][]>;
  /** For a batch: what `read` gave. */
  logged?: LoggedGame[][];
}
