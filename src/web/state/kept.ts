// The sittings that have made room for another. Only the person ends one that is unfinished.
import { isTrial, isUnfinished, movesIn, restore, type Saved } from './sitting.js';

/** For their score sheets and their study. */
const MOST_FINISHED = 3;

/** A trial in which nobody has moved. */
const isUntouched = ({ games, origin }: Saved): boolean => movesIn(games[0]).length === origin?.turn;

/** Those that are kept once `next` has taken the place of `current`. */
export function keptFor(next: Saved, current: Saved | undefined, kept: Saved[]): Saved[] {
  let finished = 0;
  return [...(current && !isUntouched(current) ? [current] : []), ...kept].filter(
    (saved) =>
      saved !== next && (isUnfinished(restore(saved)) || (!isTrial(saved) && ++finished <= MOST_FINISHED)),
  );
}
