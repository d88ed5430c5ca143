// Plays every root move on many worlds in lanes, greedily.
import { DRAWS, GREEDY, RIVAL_HANDS, ROOT_MOVES, ROW_BYTES, TALON } from '../layout';
import { DRAW, isOver, namedSuit, STAND } from './cards';
import { startWorlds, writeDraws } from './lane-dealing';
import {
  ALLOWED,
  advanceLanes,
  areLanesDone,
  DRAW_ROW,
  DRAWN,
  FOLLOWERS,
  GIVEN,
  GIVEN_CARD,
  GIVEN_CHOICE,
  HAND,
  headOf,
  KEEPS_KEYS,
  NOTES_DECISIONS,
  NUMBER_SHIFT,
  REVERSED,
  RIVAL,
  startLanes,
  TAG,
  TOP,
} from './lanes';
import { followersOf, game, handOf } from './state';
import { topKey } from './tree';
import { all, counting } from './vectors';
import { countPacks, hiddenIn } from './worlds';

/** Deals the worlds as `sampleWorld` would, and all that they will draw. Gives the row at which their draws start. */
function dealWorlds(worlds: i32): i32 {
  const rival = handOf(game.seat ^ 1);
  const lastPack = countPacks() - 1;
  let firstRow = DRAWS;
  for (let column = 0; column < 4 * worlds; column += 16) {
    let hands = all(rival);
    startWorlds(column >> 2);
    for (let pack = 0; pack <= lastPack; pack++) {
      const hidden = hiddenIn(pack);
      const held = popcnt(rival & hidden);
      writeDraws(hidden, held + (pack === lastPack && !game.isFlipped ? game.talonSize : 0), DRAWS + column);
      firstRow = DRAWS + held * ROW_BYTES;
      hands = v128.or(v128.andnot(hands, all(hidden)), v128.load(firstRow + column));
    }
    v128.store(column, hands, RIVAL_HANDS);
    if (!game.isFlipped) continue;
    let drawn = 0;
    firstRow = DRAWS;
    for (let index = 0; index <= game.talonSize; index++) {
      v128.store(index * ROW_BYTES + column, all(drawn), DRAWS);
      drawn |= 1 << load<u8>(TALON + game.talonSize - 1 - index);
    }
  }
  return firstRow;
}

/** From the game in play. `worlds` is a multiple of 4, and move m on world w is game m × worlds + w. */
export function playInLanes(moves: i32, worlds: i32, notesDecisions: bool): void {
  const firstRow = dealWorlds(worlds);
  const top = topKey(game.lastPlay, game.owed, game.pass === STAND) | (game.direction < 0 ? REVERSED : 0);
  for (let index = 0, at = 0; index < moves; index++) {
    const move = load<i32>(4 * index, ROOT_MOVES);
    const card = move < DRAW ? 1 << move : 0;
    const choice = isOver(move) ? 0x20 << (8 * namedSuit(move)) : card;
    for (let column = 0; column < 4 * worlds; column += 16, at += 16) {
      const first = at >> 2;
      v128.store(at, all(game.hand), HAND);
      v128.store(at, v128.load(column, RIVAL_HANDS), RIVAL);
      v128.store(at, all(game.playable), ALLOWED);
      v128.store(at, all(followersOf(game.lastPlay)), FOLLOWERS);
      v128.store(at, all(top), TOP);
      v128.store(at, counting(firstRow + column, 4), DRAW_ROW);
      v128.store(at, v128.load(firstRow + column), DRAWN);
      v128.store(at, counting((first << NUMBER_SHIFT) | headOf(first), (1 << NUMBER_SHIFT) + 4), TAG);
      v128.store(at, all(card), GIVEN_CARD);
      v128.store(at, all(choice), GIVEN_CHOICE);
    }
  }
  startLanes(moves * worlds, firstRow + (game.talonSize + 1) * ROW_BYTES);
  const flags = notesDecisions ? KEEPS_KEYS : 0;
  advanceLanes(GIVEN, flags);
  while (!areLanesDone()) {
    advanceLanes(GREEDY, flags);
    advanceLanes(GREEDY, notesDecisions ? flags | NOTES_DECISIONS : 0);
  }
}
