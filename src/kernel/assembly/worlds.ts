// Sampling a world from the searched position, as the engine's `sampleWorld` does.
import { GAME, HIDDEN, PACKS, POSITION, SEEDS, TALON } from '../layout';
import { withoutFirst } from './cards';
import { takeCards } from './game';
import { copyGame, game, handOf, rules, setHand, talonStream } from './state';

let packCount = 0;
let outOfSight = 0;

export function countPacks(): i32 {
  return packCount;
}

export function hiddenIn(pack: i32): i32 {
  return load<i32>(4 * pack, PACKS) & outOfSight;
}

/** Makes the game in play the position that worlds are sampled from. */
export function keepPosition(): void {
  packCount = game.talonPackCount;
  outOfSight = ~(game.hand | game.pileSet);
  for (let pack = 0; pack < packCount; pack++) {
    let at = 32 * pack;
    for (let rest = hiddenIn(pack); rest !== 0; rest = withoutFirst(rest)) store<u8>(at++, ctz(rest), HIDDEN);
  }
  copyGame(GAME, POSITION);
}

function fillTalon(from: i32): void {
  v128.store(TALON, v128.load(from));
  v128.store(TALON + 16, v128.load(from, 16));
}

/** Makes the game in play the world with that index among the seeds. */
export function sampleWorld(index: i32): void {
  copyGame(POSITION, GAME);
  talonStream.startFrom(SEEDS + 8 * index);
  const size = game.talonSize;
  const isFlipped = game.talonFlipped;
  game.talonFlipped = 0;
  for (let pack = 0; pack < packCount; pack++) {
    const hidden = hiddenIn(pack);
    fillTalon(HIDDEN + 32 * pack);
    game.talonSize = popcnt(hidden);
    for (let seat = 0; seat < rules.players; seat++) {
      const hand = handOf(seat);
      if ((hand & hidden) !== 0) setHand(seat, (hand & ~hidden) | takeCards(popcnt(hand & hidden)));
    }
  }
  if (isFlipped) fillTalon(POSITION + TALON - GAME);
  game.talonSize = size;
  game.talonFlipped = isFlipped;
  game.talonPackCount = -1;
}
