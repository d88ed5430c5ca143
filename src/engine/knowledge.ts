// What the player to move can work out about the hidden cards. Everything here depends on those cards
// only through how many of each pack a hand holds, which is public: see `Talon.packs`.
import { type CardSet, countCards } from './cards.js';
import type { GameState } from './game-state.js';
import type { Rng } from './rng.js';

/** The cards that are neither in the mover's hand nor on the pile. */
const outOfSight = (game: GameState): CardSet => ~(game.hands[game.seat] | game.pileSet);

/** The cards that the player to move knows `seat` to hold. */
export function knownCards(game: GameState, seat: number): CardSet {
  const hand = game.hands[seat];
  if (seat === game.seat) return hand;
  const { packs, packCount } = game.talon;
  let known = hand;
  for (let pack = 0; pack < packCount; pack++) {
    const hidden = packs[pack] & outOfSight(game);
    // If the hand holds all that is hidden of a pack, counting gives those cards away.
    if ((hidden & ~hand) !== 0) known &= ~hidden;
  }
  return known;
}

/** The cards whose exact place the player to move does not know. */
export function unseenCards(game: GameState): CardSet {
  const { packs, packCount } = game.talon;
  let unseen = 0;
  for (let pack = 0; pack < packCount; pack++) unseen |= packs[pack];
  unseen &= outOfSight(game);
  for (let seat = 0; seat < game.rules.players; seat++) unseen &= ~knownCards(game, seat);
  return unseen;
}

/** Makes `world` a copy of `game` in which each pack's hidden cards are dealt afresh. */
export function sampleWorld(game: GameState, world: GameState, rng: Rng): void {
  world.copyFrom(game);
  const { talon, hands } = world;
  talon.rng.startFrom(rng);
  // The talon is all of one pack, the newest. It is dealt last, so its remainder stays in place.
  const { size, flipped } = game.talon;
  for (let pack = 0; pack < talon.packCount; pack++) {
    const hidden = talon.packs[pack] & outOfSight(game);
    talon.fill(hidden);
    for (let seat = 0; seat < game.rules.players; seat++) {
      hands[seat] = (hands[seat] & ~hidden) | talon.takeSet(countCards(hands[seat] & hidden));
    }
  }
  talon.size = size;
  talon.ordered = flipped;
  if (flipped) for (let at = 0; at < size; at++) talon.cards[at] = game.talon.cards[at];
}
