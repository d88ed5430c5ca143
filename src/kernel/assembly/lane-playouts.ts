// Plays every root move on many worlds in lanes, greedily.
import {
  COLUMN_BYTES,
  DEALT_HANDS,
  DRAWS,
  GAME,
  PLAYED,
  POSITION,
  ROOT_MOVES,
  ROW_BYTES,
  TALON,
  TOPS,
} from '../layout';
import { DRAW, namedSuit, STAND } from './cards';
import {
  DRAW_ROW,
  DRAWN,
  FOLLOWERS,
  HAND,
  MOVE_ROW,
  NUMBER_SHIFT,
  OFFERED,
  ONE_IN_RUN,
  REVERSED,
  SEARCHER_WINS,
  SEAT,
  SIZES,
  TAG,
  TALON_STREAMS,
  TOP,
} from './columns';
import { chooseGreedily } from './lane-baselines';
import { SHUFFLED_TOGETHER, writeDraws } from './lane-dealing';
import { makeMoves } from './lane-moves';
import { mayGoOn, rowsOf, seatsDiffer } from './lane-rules';
import { forgetDecisions, noteDecisions, passTurns } from './lane-searches';
import { copyStream, startWorlds } from './lane-streams';
import { Ending, headOf, mover, resume, seatAt, startLanes, width } from './lanes';
import { copyGame, followersOf, game, handOf, rules, talonStream } from './state';
import { topKey } from './tree';
import { all, counting } from './vectors';
import { countPacks, hiddenIn } from './worlds';

/** The row of draws at which the worlds' talons start. */
let talonRow = 0;

/** After a flip every world draws the same cards. */
function writeFlippedDraws(worlds: i32): void {
  let drawn = 0;
  talonRow = DRAWS;
  for (let index = 0; index <= game.talonSize; index++) {
    for (let at = 0; at < 4 * worlds; at += 16) v128.store(index * ROW_BYTES + at, all(drawn), DRAWS);
    drawn |= 1 << load<u8>(TALON + game.talonSize - 1 - index);
  }
}

/** Deals a pack's hidden cards in the worlds from `first` on that are shuffled together. The talon is of the last pack. */
function dealPack(hidden: i32, first: i32, hasTalon: bool): void {
  let held = 0;
  for (let seat = 0; seat < rules.players; seat++) held += popcnt(handOf(seat) & hidden);
  writeDraws(hidden, held + (hasTalon ? game.talonSize : 0), first);
  talonRow = DRAWS;
  for (let seat = 0; seat < rules.players; seat++) {
    const before = talonRow;
    talonRow += popcnt(handOf(seat) & hidden) * ROW_BYTES;
    for (let at = 4 * first; at < 4 * (first + SHUFFLED_TOGETHER); at += 16) {
      const kept = v128.andnot(v128.load(seat * ROW_BYTES + at, DEALT_HANDS), all(hidden));
      v128.store(
        seat * ROW_BYTES + at,
        v128.or(kept, v128.xor(v128.load(before + at), v128.load(talonRow + at))),
        DEALT_HANDS,
      );
    }
  }
}

/** Deals the worlds as `sampleWorld` would, and all that they will draw. */
function dealWorlds(worlds: i32): void {
  const lastPack = countPacks() - 1;
  for (let seat = 0; seat < rules.players; seat++) {
    for (let at = 0; at < 4 * worlds; at += 16)
      v128.store(seat * ROW_BYTES + at, all(handOf(seat)), DEALT_HANDS);
  }
  for (let first = 0; first < worlds; first += SHUFFLED_TOGETHER) {
    for (let world = first; world < first + SHUFFLED_TOGETHER; world += 4)
      startWorlds(TALON_STREAMS + 4 * world, world);
    for (let pack = 0; pack <= lastPack; pack++)
      dealPack(hiddenIn(pack), first, pack === lastPack && !game.talonFlipped);
  }
  if (game.talonFlipped) writeFlippedDraws(worlds);
}

/** Fills the columns from the game numbered `first` on with that move in each world. */
function seatGames(first: i32, move: i32, worlds: i32): void {
  const pending = topKey(game.lastPlay, game.owed + game.runDebt, game.pass === STAND);
  const top = pending | (game.direction < 0 ? REVERSED : 0) | (game.run * ONE_IN_RUN);
  const card = all(move < DRAW ? 1 << move : 0);
  const seat = all(seatsDiffer() ? game.seat : 0);
  const rows = rowsOf(card, all(0x20 << (8 * namedSuit(move))));
  for (let steps = 0; steps < rules.players; steps++) {
    const hands = DEALT_HANDS + seatAt(game.seat, steps) * ROW_BYTES;
    for (let at = 0; at < 4 * worlds; at += 16)
      v128.store(HAND + steps * COLUMN_BYTES + 4 * first + at, v128.load(hands + at));
  }
  for (let world = 0; world < worlds; world += 4) {
    const number = first + world;
    const at = 4 * number;
    v128.store(at, all(followersOf(game.lastPlay)), FOLLOWERS);
    v128.store(at, all(top), TOP);
    v128.store(at, counting(talonRow - TOPS + 4 * world, 4), DRAW_ROW);
    v128.store(at, v128.load(talonRow + 4 * world), DRAWN);
    v128.store(at, counting((number << NUMBER_SHIFT) | headOf(number), (1 << NUMBER_SHIFT) + 4), TAG);
    v128.store(at, seat, SEAT);
    v128.store(at, card, PLAYED);
    v128.store(at, rows, MOVE_ROW);
  }
}

function noteDecisionsDue(): void {
  if (seatsDiffer()) noteDecisions(rules.players, false, true);
  else if (mover !== 0) return;
  else if (mayGoOn()) noteDecisions(2, true, false);
  else if (rules.players === 2) noteDecisions(2, false, false);
  else noteDecisions(rules.players, false, false);
}

/**
 * From the game in play, which nobody has left, until somebody finishes. `worlds` is a multiple of 4, and move m on
 * world w is game m × worlds + w.
 */
export function playInLanes(moves: i32, worlds: i32, notesDecisions: bool): void {
  dealWorlds(worlds);
  for (let index = 0; index < moves; index++)
    seatGames(index * worlds, load<i32>(4 * index, ROOT_MOVES), worlds);
  const endColumn = mayGoOn() ? SIZES : seatsDiffer() ? OFFERED : SEAT;
  startLanes(moves * worlds, talonRow - TOPS + (game.talonSize + 1) * ROW_BYTES, endColumn);
  forgetDecisions();
  while (true) {
    if (seatsDiffer()) passTurns();
    makeMoves();
    if (width === 0) return;
    if (notesDecisions) noteDecisionsDue();
    chooseGreedily();
  }
}

/** 1 if the searcher won a game that lanes finished. */
export function searcherWon(ending: Ending): i32 {
  return seatsDiffer() ? i32((ending.tag & SEARCHER_WINS) !== 0) : i32(ending.winner === 0);
}

/** Makes the game in play the one that lanes gave up in that world. */
export function resumeWorld(world: i32, number: i32): void {
  copyGame(POSITION, GAME);
  copyStream(TALON_STREAMS + 4 * world, COLUMN_BYTES, talonStream);
  game.talonSize = 0;
  game.talonPackCount = -1;
  resume(number);
}
