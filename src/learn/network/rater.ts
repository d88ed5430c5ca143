import { firstCard, OVERS, withoutFirst } from '../../engine/cards.js';
import type { Move } from '../../engine/moves.js';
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

/** A move's share of that. It needs no generator, so that a player can tell beforehand what it will do. */
export const nudge = (view: View, move: Move): number =>
  restlessness(view) * (scramble((view.turns << 8) | move) >>> 0) * 2 ** -32;

/** The index of the best of `count` rated moves, after adding up to `noise` to the log-odds of each. */
export function bestRated(network: Network, count: number, noise: number, rng: Rng): number {
  let best = 0;
  let highest = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < count; index++) {
    const score = network.logOddsAt(index, PLAYING_HEAD) + (noise > 0 ? noise * rng.fraction() : 0);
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
  return network.moveAt(bestRated(network, network.rate(observer.observe(view)), restlessness(view), rng));
}
