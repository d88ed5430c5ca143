import type { Game } from '../engine/game.js';
import { type Key, type Stream, streamHigh, TALON_LANE } from '../engine/rng.js';

/** Starts a deal's streams, and deals. Streams belong to seats, so that a deal's rotations share their luck. */
export function dealFrom(
  game: Game,
  streams: Stream[],
  key: Key,
  low: number,
  high: number,
  round: number,
  handSizes?: readonly number[],
): void {
  for (let seat = 0; seat < streams.length; seat++)
    streams[seat].start(key, low, streamHigh(high, seat, round));
  game.talon.rng.start(key, low, streamHigh(high, TALON_LANE, round));
  game.dealCards(handSizes);
}
