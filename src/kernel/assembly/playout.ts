// Playing a copy of the game on, one at a time.
import { GREEDY } from '../layout';
import { baselineMove, greedyPlay } from './baselines';
import { OVERS, overNaming, withoutFirst } from './cards';
import { makeMove, makePass, playCard } from './game';
import { game, placeOf, rules } from './state';
import { streamOf } from './stream';

const MAX_PLAYOUT_TURNS = 300;
/** The stream after the seats'. All players of a playout draw from it. */
export const PLAYOUT_STREAM = 6;

export function isPlayingOn(seat: i32, since: i32): bool {
  return !game.over && placeOf(seat) === 0 && game.turns - since < MAX_PLAYOUT_TURNS;
}

export function playGreedily(): void {
  const playable = game.playable;
  if (playable === 0) makePass();
  else playCard(greedyPlay(game.hand, playable));
}

/** Plays on with one baseline in every seat, and gives the place that `seat` takes, or 0. */
export function playOut(seat: i32, kind: i32, since: i32): i32 {
  if (kind === GREEDY) while (isPlayingOn(seat, since)) playGreedily();
  while (isPlayingOn(seat, since)) {
    makeMove(game.playable === 0 ? game.pass : baselineMove(kind, false, streamOf(PLAYOUT_STREAM)));
  }
  return placeOf(seat);
}

export function isForced(hand: i32, playable: i32): bool {
  return playable === 0 || withoutFirst(hand) === 0;
}

/** One over stands for all, unless they differ. */
function oversToTry(playable: i32): i32 {
  const overs = playable & OVERS;
  return select(overs, overs & -overs, rules.oversDiffer);
}

export function countCandidates(playable: i32): i32 {
  return popcnt(playable & ~OVERS) + 4 * popcnt(oversToTry(playable));
}

/** Writes the plays worth searching, `stride` bytes apart, greedy's first. */
export function listCandidates(hand: i32, playable: i32, to: i32, stride: i32): void {
  const favourite = greedyPlay(hand, playable);
  let at = to;
  store<i32>(at, favourite);
  for (let rest = playable & ~OVERS; rest !== 0; rest = withoutFirst(rest)) {
    if (ctz(rest) === favourite) continue;
    at += stride;
    store<i32>(at, ctz(rest));
  }
  for (let rest = oversToTry(playable); rest !== 0; rest = withoutFirst(rest)) {
    for (let suit = 0; suit < 4; suit++) {
      const move = overNaming(ctz(rest), suit);
      if (move === favourite) continue;
      at += stride;
      store<i32>(at, move);
    }
  }
}
