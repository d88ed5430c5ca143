import { firstCard, OVERS, withoutFirst } from '../../engine/cards.js';
import { isPlay, type Move } from '../../engine/moves.js';
import type { Observer } from '../../engine/observation.js';
import { type Rng, scramble } from '../../engine/rng.js';
import type { View } from '../../engine/view.js';
import { PLAYING_HEAD } from './layout.js';
import type { Network } from './network.js';

export const NO_MOVE = -1;

/** Two careful players can go round in a circle. From this turn on, more and more chance breaks it. */
const PATIENCE = 100;
const RESTLESSNESS = 1 / 400;

/** The move of a player who has no choice, or `NO_MOVE`. */
export function forcedMove(view: View): Move {
  const { playable } = view;
  if (playable === 0) return view.pass;
  return withoutFirst(playable) === 0 && (playable & OVERS) === 0 && !view.canPass
    ? firstCard(playable)
    : NO_MOVE;
}

/** How much chance goes into the log-odds of each move. */
export const restlessness = (view: View): number =>
  Math.min(Math.max(0, view.turns - PATIENCE) * RESTLESSNESS, 2);

/** Where one draw can take the whole pile, chance alone would not end the game. So a pass loses as much again. */
const impatience = (view: View, move: Move): number =>
  view.rules.drawUntilPlayable === true && !isPlay(move) ? restlessness(view) : 0;

/** What a long game adds to a move's log-odds. It needs no generator, so that a player can tell beforehand what it will do. */
export const nudge = (view: View, move: Move): number =>
  restlessness(view) * (scramble((view.turns << 8) | move) >>> 0) * 2 ** -32 - impatience(view, move);

/** The index of the best of `count` rated moves. With a view, it is as restless as a player is by then. */
export function bestRated(network: Network, count: number, rng: Rng, view?: View): number {
  const noise = view ? restlessness(view) : 0;
  let best = 0;
  let highest = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < count; index++) {
    let score = network.logOddsAt(index, PLAYING_HEAD);
    if (view && noise > 0) score += noise * rng.fraction() - impatience(view, network.moveAt(index));
    if (score > highest) {
      highest = score;
      best = index;
    }
  }
  return best;
}

/** The move that the network alone makes. */
export function networkMove(network: Network, observer: Observer, view: View, rng: Rng): Move {
  const forced = forcedMove(view);
  if (forced !== NO_MOVE) return forced;
  return network.moveAt(bestRated(network, network.rate(observer.observe(view)), rng, view));
}
