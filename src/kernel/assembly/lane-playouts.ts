// Plays every root move on many worlds in lanes, greedily.
import {
  COLUMN_BYTES,
  DEALT_HANDS,
  DRAWS,
  PILE,
  PLAYED,
  ROOT_MOVES,
  ROW_BYTES,
  TALON,
  TOPS,
} from '../layout';
import { DRAW, isOver, namedSuit, overNaming, STAND } from './cards';
import {
  CARD,
  DRAW_ROW,
  DRAWN,
  FOLLOWERS,
  handAfter,
  MOVE_ROW,
  NUMBER_SHIFT,
  ONE_IN_RUN,
  OWED,
  REVERSED,
  SEARCHER_WINS,
  SEAT,
  TAG,
  TOP,
  WAITS,
} from './columns';
import { makePass, takeCards } from './game';
import { chooseGreedily } from './lane-baselines';
import { SHUFFLED_TOGETHER, startWorlds, writeDraws } from './lane-dealing';
import { forgetDecisions, noteDecisions, passTurns } from './lane-searches';
import {
  headOf,
  keptOf,
  makeMoves,
  rowsOf,
  startLanes,
  tagOf,
  turn,
  turnsKeptOf,
  turnsOf,
  width,
  winnerAfter,
} from './lanes';
import { followersOf, game, handOf, rules, setHand } from './state';
import { topKey } from './tree';
import { all, counting } from './vectors';
import { countPacks, hiddenIn } from './worlds';

/** The row of draws at which the worlds' talons start. */
let talonRow = 0;

function seatAt(seat: i32, steps: i32): i32 {
  return (seat + rules.players + game.direction * steps) % rules.players;
}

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
  writeDraws(hidden, held + (hasTalon ? game.talonSize : 0), DRAWS + 4 * first);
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
    startWorlds(first);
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
  const rows = rowsOf(card, all(0x20 << (8 * namedSuit(move))));
  for (let steps = 0; steps < rules.players; steps++) {
    const hands = DEALT_HANDS + seatAt(game.seat, steps) * ROW_BYTES;
    for (let at = 0; at < 4 * worlds; at += 16)
      v128.store(handAfter(steps) + 4 * first + at, v128.load(hands + at));
  }
  for (let world = 0; world < worlds; world += 4) {
    const number = first + world;
    const at = 4 * number;
    v128.store(at, all(followersOf(game.lastPlay)), FOLLOWERS);
    v128.store(at, all(top), TOP);
    v128.store(at, counting(talonRow - TOPS + 4 * world, 4), DRAW_ROW);
    v128.store(at, v128.load(talonRow + 4 * world), DRAWN);
    v128.store(at, counting((number << NUMBER_SHIFT) | headOf(number), (1 << NUMBER_SHIFT) + 4), TAG);
    v128.store(at, all(rules.players > 2 ? game.seat : 0), SEAT);
    v128.store(at, card, CARD);
    v128.store(at, rows, MOVE_ROW);
  }
}

function playTurnOfTwo(notesDecisions: bool): void {
  makeMoves(2, false, false);
  if (notesDecisions && width > 0 && (turn & 1) === 0) noteDecisions(2, false);
}

function playSpecialTurnOfTwo(notesDecisions: bool): void {
  makeMoves(2, false, true);
  if (notesDecisions && width > 0 && (turn & 1) === 0) noteDecisions(2, true);
}

function playTurnOfMore(notesDecisions: bool): void {
  passTurns();
  makeMoves(rules.players, false, false);
  if (notesDecisions && width > 0) noteDecisions(rules.players, false);
}

/**
 * From the game in play, which nobody has left, until somebody finishes. `worlds` is a multiple of 4, and move m on
 * world w is game m × worlds + w.
 */
export function playInLanes(moves: i32, worlds: i32, notesDecisions: bool): void {
  dealWorlds(worlds);
  for (let index = 0; index < moves; index++)
    seatGames(index * worlds, load<i32>(4 * index, ROOT_MOVES), worlds);
  startLanes(moves * worlds, talonRow - TOPS + (game.talonSize + 1) * ROW_BYTES);
  forgetDecisions();
  while (true) {
    if (rules.special !== 0) playSpecialTurnOfTwo(notesDecisions);
    else if (rules.players === 2) playTurnOfTwo(notesDecisions);
    else playTurnOfMore(notesDecisions);
    if (width === 0) return;
    chooseGreedily();
  }
}

/** 1 if the searcher won a game that lanes finished. */
export function searcherWon(number: i32): i32 {
  return rules.players > 2 ? i32((tagOf(number) & SEARCHER_WINS) !== 0) : winnerAfter(turnsOf(number)) ^ 1;
}

/** Takes the world in play to where lanes gave that game up, and makes the pass that they could not. */
export function resume(number: i32): void {
  const top = keptOf(number, TOP);
  const turns = turnsKeptOf(number);
  takeCards((keptOf(number, DRAW_ROW) + TOPS - talonRow) / ROW_BYTES);
  let pileSize = game.pileSize;
  for (let past = 0; past < turns; past++) {
    const card = load<i32>(past * COLUMN_BYTES + 4 * number, PLAYED);
    store<u8>(pileSize, ctz(card), PILE);
    pileSize += i32(card !== 0);
  }
  game.pileSize = pileSize;
  game.turns += rules.special === 0 ? turns : turns - keptOf(number, WAITS);
  game.run = game.runDebt = 0;
  game.direction = top & REVERSED ? -1 : 1;
  game.seat = rules.players > 2 ? seatAt(keptOf(number, SEAT), -1) : game.seat ^ (turns & 1);
  game.idleSeats = 0;
  for (let steps = 0; steps < rules.players; steps++) {
    const seat = seatAt(game.seat, steps);
    setHand(seat, keptOf(number, handAfter(steps)));
    game.idleSeats |= i32(handOf(seat) === 0) << seat;
  }
  game.hand = handOf(game.seat);
  game.lastPlay = isOver(top) ? overNaming(top & 31, (top >> 5) & 3) : top & 31;
  game.owed = (top & OWED) >> ctz(OWED);
  game.pass = DRAW;
  makePass();
}
