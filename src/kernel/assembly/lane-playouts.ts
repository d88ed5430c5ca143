// Plays every root move on many worlds in lanes, greedily.

import { DRAWS, RIVAL_HANDS, ROOT_MOVES, ROW_BYTES, TALON, TOPS } from '../layout';
import { DRAW, namedSuit, STAND } from './cards';
import {
  CARD,
  DRAW_ROW,
  DRAWN,
  FOLLOWERS,
  HAND,
  MOVE_ROW,
  NUMBER_SHIFT,
  REVERSED,
  RIVAL,
  TAG,
  TOP,
} from './columns';
import { chooseGreedily } from './lane-baselines';
import { SHUFFLED_TOGETHER, startWorlds, writeDraws } from './lane-dealing';
import { headOf, makeMoves, noteDecisions, rowsOf, startLanes, width } from './lanes';
import { followersOf, game, handOf } from './state';
import { topKey } from './tree';
import { all, counting } from './vectors';
import { countPacks, hiddenIn } from './worlds';

/** After a flip every world draws the same cards. */
function writeFlippedDraws(worlds: i32): void {
  let drawn = 0;
  for (let index = 0; index <= game.talonSize; index++) {
    for (let at = 0; at < 4 * worlds; at += 16) v128.store(index * ROW_BYTES + at, all(drawn), DRAWS);
    drawn |= 1 << load<u8>(TALON + game.talonSize - 1 - index);
  }
}

/** Deals the worlds as `sampleWorld` would, and all that they will draw. Gives the row at which their draws start. */
function dealWorlds(worlds: i32): i32 {
  const rival = handOf(game.seat ^ 1);
  const lastPack = countPacks() - 1;
  let firstRow = DRAWS;
  for (let at = 0; at < 4 * worlds; at += 16) v128.store(at, all(rival), RIVAL_HANDS);
  for (let first = 0; first < worlds; first += SHUFFLED_TOGETHER) {
    startWorlds(first);
    for (let pack = 0; pack <= lastPack; pack++) {
      const hidden = hiddenIn(pack);
      const held = popcnt(rival & hidden);
      writeDraws(
        hidden,
        held + (pack === lastPack && !game.isFlipped ? game.talonSize : 0),
        DRAWS + 4 * first,
      );
      firstRow = DRAWS + held * ROW_BYTES;
      for (let at = 4 * first; at < 4 * (first + SHUFFLED_TOGETHER); at += 16) {
        v128.store(
          at,
          v128.or(v128.andnot(v128.load(at, RIVAL_HANDS), all(hidden)), v128.load(firstRow + at)),
          RIVAL_HANDS,
        );
      }
    }
  }
  if (!game.isFlipped) return firstRow;
  writeFlippedDraws(worlds);
  return DRAWS;
}

/** From the game in play. `worlds` is a multiple of 4, and move m on world w is game m × worlds + w. */
export function playInLanes(moves: i32, worlds: i32, notesDecisions: bool): void {
  const firstRow = dealWorlds(worlds);
  const top = topKey(game.lastPlay, game.owed, game.pass === STAND) | (game.direction < 0 ? REVERSED : 0);
  for (let index = 0, at = 0; index < moves; index++) {
    const move = load<i32>(4 * index, ROOT_MOVES);
    const card = all(move < DRAW ? 1 << move : 0);
    const rows = rowsOf(card, all(0x20 << (8 * namedSuit(move))));
    for (let column = 0; column < 4 * worlds; column += 16, at += 16) {
      const first = at >> 2;
      v128.store(at, all(game.hand), HAND);
      v128.store(at, v128.load(column, RIVAL_HANDS), RIVAL);
      v128.store(at, all(followersOf(game.lastPlay)), FOLLOWERS);
      v128.store(at, all(top), TOP);
      v128.store(at, counting(firstRow - TOPS + column, 4), DRAW_ROW);
      v128.store(at, v128.load(firstRow + column), DRAWN);
      v128.store(at, counting((first << NUMBER_SHIFT) | headOf(first), (1 << NUMBER_SHIFT) + 4), TAG);
      v128.store(at, card, CARD);
      v128.store(at, rows, MOVE_ROW);
    }
  }
  startLanes(moves * worlds, firstRow - TOPS + (game.talonSize + 1) * ROW_BYTES, false);
  makeMoves();
  for (let isSearchers = false; width > 0; isSearchers = !isSearchers) {
    if (isSearchers && notesDecisions) noteDecisions(game.seat);
    chooseGreedily();
    makeMoves();
  }
}
